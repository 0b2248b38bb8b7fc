import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Engine, game, Position, Session } from "../../src/api/index.ts";
import { col, hackenbush, snort, toadsAndFrogs } from "../../src/api/rulesets.ts";
import { InputError } from "../../src/base/errors.ts";
import { positionSvg } from "../../src/report/draw/position.ts";
import { RULESETS } from "../../src/rulesets/catalogue.ts";
import { valueByMoves } from "../support/naive.ts";
import { BOARDS, NAIVE_MOVES, POSITIONS, positionOf } from "../support/naive-rules.ts";

const engine = new Engine();
const runs = { numRuns: 60 };

describe.each(Object.keys(BOARDS))("%s", (name) => {
  test("the moves are those of the rules", () => {
    fc.assert(
      fc.property(BOARDS[name], fc.constantFrom("left", "right"), (rows, player) => {
        const position = positionOf(name, rows);
        const found = position.moves(player).map(({ state }) => position.ruleset.board.toRows(state).join("|"));
        expect(new Set(found)).toEqual(new Set(NAIVE_MOVES[name](rows, player).map((next) => next.join("|"))));
      }),
      runs,
    );
  });

  test("the declared symmetries and wall keep the value", () => {
    const { symmetries = [], wall, strip } = RULESETS.find((ruleset) => ruleset.name === name).board;
    const images = {
      mirror: (rows) => rows.map((row) => [...row].reverse().join("")),
      flip: (rows) => rows.toReversed(),
      transpose: (rows) => [...rows[0]].map((_, c) => rows.map((row) => row[c]).join("")),
    };
    const walled = (rows) => [...rows, ...(strip ? [] : [wall.repeat(rows[0].length)])].map((row) => wall + row);
    fc.assert(
      fc.property(BOARDS[name], (rows) => {
        const others = [rows, ...symmetries.map((symmetry) => images[symmetry](rows)), ...(wall ? [walled(rows)] : [])];
        const fresh = others.map((other) => `${positionOf(name, other).value(new Engine())}`);
        expect(new Set(fresh).size).toBe(1);
      }),
      { numRuns: 12 },
    );
  });
});

test.each(RULESETS.map((ruleset) => [ruleset.name, ruleset]))(
  "%s: every split, key, simplification and formula agrees with plain recursion, and what is printed reads back",
  (name, ruleset) => {
    const session = new Session({ engine });
    // Without the ruleset's own search, values come from its split, key and simplification.
    const general = { ...ruleset, value: undefined };
    const known = new Map();
    const plain = (state) => valueByMoves(ruleset.moves, state, engine, known);
    fc.assert(
      fc.property(POSITIONS[name], (position) => {
        const { state } = position;
        const value = plain(state);
        expect(position.value(engine)).toBe(value);
        expect(new Position(general, state).value(engine)).toBe(value);
        expect(engine.sum(position.parts().map((part) => plain(part.state)))).toBe(value);
        expect(engine.sum(position.parts().map((part) => session.game(`${part}`)))).toBe(value);
        expect(session.game(`${position.negate()}`)).toBe(value.negate());
        if (ruleset.negate) expect(new Position(ruleset, ruleset.negate(state)).value(engine)).toBe(value.negate());
        if (ruleset.impartial) expect(value.isNimber()).toBe(true);
        if (ruleset.allSmall) expect(value.isAllSmall()).toBe(true);
        expect(positionSvg(position)).not.toMatch(/NaN|undefined|Infinity/);
      }),
      runs,
    );
  },
);

test.each([
  ['clobber("xo")', "*"],
  ['clobber("xxo")', "^"],
  ['clobber("XOXOX|OXOXO|XOXOX")', "*"],
  ['amazons("x..")', "2"],
  ['amazons("o#x|...")', "+-2"],
  ['toadsAndFrogs("t.tff")', "^"],
  ['toadsAndFrogs("tt..ff")', "*"],
  ['topplingDominoes("lrl")', "1/2"],
  ['topplingDominoes("eee")', "*3"],
  ['konane("xo.o.")', "1"],
  ['konane(".xo.")', "*"],
  ["cram(2, 2)", "0"],
  ["cram(1, 8)", "*"],
  ["cram(3, 6)", "*4"],
  ['col("a")', "*"],
  ['col("a:l-b")', "1/2"],
  ['col("a:x-b")', "-1"],
  ["col([[1, 2], [2, 3], [3, 1]])", "0"],
  ['snort("a-b")', "+-1"],
  ['snort("a:x-b")', "1"],
  ["snort(1, 3)", "+-2"],
  ['snort("hub-a, hub-b, hub-c")', "+-3"],
  ['hackenbush("lrrl")', "3/8"],
  ['hackenbush("el")', "^*"],
  ['hackenbush("ground-e-a-e-b-e-ground")', "*"],
  ['hackenbush("ground-l-a-r-ground, lr")', "1/2"],
  ["nim(3, 4, 5)", "*2"],
  ["nim(9007199254740991, 1)", "*9007199254740990"],
  ['octal("0.77", 1000000000000)', "*"],
  ["subtraction([1, 2, 3], 1000001)", "*"],
  ["grundy(13)", "*3"],
])("%s = %s", (source, value) => {
  expect(`${game(source)}`).toBe(value);
});

test("every Toads and Frogs strip of up to eight squares keeps its value when free animals are taken out", () => {
  const general = { ...toadsAndFrogs, value: undefined };
  const known = new Map();
  const isWrong = (strip) =>
    [toadsAndFrogs, general].some(
      (rules) => new Position(rules, strip).value(engine) !== valueByMoves(toadsAndFrogs.moves, strip, engine, known),
    );
  for (let strips = [""]; strips[0].length < 8; ) {
    strips = strips.flatMap((strip) => [...".tf"].map((cell) => strip + cell));
    expect(strips.filter(isWrong)).toEqual([]);
  }
});

test("empty boards and graphs are 0", () => {
  for (const { name, board } of RULESETS.filter((ruleset) => ruleset.board || [col, snort].includes(ruleset))) {
    for (const args of ['""', board?.strip ? "0" : "0, 3", board?.strip ? "1, 0" : "3, 0"])
      expect(`${game(`${name}(${args})`)}`).toBe("0");
  }
  for (const source of ['hackenbush("")', "col([])", "nim()", 'octal("0.7")', "grundy(0)"])
    expect(`${game(source)}`).toBe("0");
});

test.each([
  ['clobber("xo|x")', "row 2 has 1 cell, but row 1 has 2"],
  ['amazons("x.|.q")', 'row 2, column 2 holds "q"'],
  ['toadsAndFrogs("t.|.f")', "single row"],
  ['nogo("xo.")', "the group at row 1, column 1 has no liberty"],
  ['nogo("..x|.xo")', "the group at row 2, column 3 has no liberty"],
  ["cram(101, 100)", "at most 10,000 cells"],
  ["cram(-1, 2)", "whole numbers"],
  ['col("a-a")', "joined to itself"],
  ['col("a:x-b:x")', "does not allow x at a beside x at b"],
  ['snort("..|xo")', "x at row 2, column 1 beside o at row 2, column 2"],
  ['snort("a:x, a:o")', "marked x and o"],
  ['snort("a--b")', "a dash without a name"],
  ['snort("a-<b>")', "no name for a vertex"],
  ['hackenbush("a-l-b")', "not joined to the vertex"],
  ['hackenbush("ground-a")', "must alternate"],
  ['hackenbush("lrq")', '"q" is no colour'],
  [`hackenbush("${"l".repeat(1001)}")`, "at most 1,000 edges"],
  ['octal("0.78", 3)', '"8" is no octal digit'],
  ["octal(7, 3)", "in quotes"],
  ["subtraction([0], 3)", "from 1 to"],
  ["nim(-1)", "whole number of tokens"],
])("%s is refused", (source, message) => {
  expect(() => game(source)).toThrow(InputError);
  expect(() => game(source)).toThrow(message);
});

test("any text is either refused, or a position that can be printed, read back and drawn", () => {
  const pieces = [
    "ground",
    "-",
    "-l-",
    "-e-",
    " ",
    ",",
    "a",
    "b",
    "1",
    ":",
    ":x",
    "x",
    "o",
    "r",
    ".",
    "|",
    "#",
    "é",
    "<",
    "\n",
  ];
  fc.assert(
    fc.property(
      fc.constantFrom(col, snort, hackenbush, ...RULESETS),
      fc.array(fc.constantFrom(...pieces), { maxLength: 7 }),
      (ruleset, words) => {
        let position = null;
        try {
          position = Position.of(ruleset, words.join(""));
        } catch (error) {
          expect(error).toBeInstanceOf(InputError);
          return;
        }
        expect(new Session({ engine }).game(`${position}`)).toBe(position.value(engine));
        expect(positionSvg(position)).not.toMatch(/NaN|undefined|Infinity/);
      },
    ),
    { numRuns: 3000 },
  );
});
