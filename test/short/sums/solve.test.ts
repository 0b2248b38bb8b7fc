import fc from "fast-check";
import { expect, test } from "vitest";
import { Engine, Position, Session } from "../../../src/api/index.ts";
import { cram, nogo } from "../../../src/api/rulesets.ts";
import { outcomeOf, solve, winsMovingFirst } from "../../../src/api/sums.ts";
import { Budget } from "../../../src/base/budget.ts";
import { LimitError } from "../../../src/base/errors.ts";
import { RULESETS } from "../../../src/rulesets/catalogue.ts";
import { proved } from "../../../src/short/ruleset.ts";
import { valueByMoves } from "../../support/naive.ts";
import { nogoRows, POSITIONS, positionOf } from "../../support/naive-rules.ts";

const engine = new Engine();
const session = new Session({ engine });
const tables = new Map();

/** By plain recursion on the moves. */
function plainValue(part) {
  if (!(part instanceof Position)) return part;
  if (!tables.has(part.ruleset.name)) tables.set(part.ruleset.name, new Map());
  const value = valueByMoves(part.ruleset.moves, part.state, engine, tables.get(part.ruleset.name));
  return part.negated ? value.negate() : value;
}

const total = (parts) => engine.sum(parts.map(plainValue));
const winsSecond = (parts, player) => (player === "left" ? total(parts).geq(0) : total(parts).leq(0));
const other = (player) => (player === "left" ? "right" : "left");
const movesOf = (part, player) => (part instanceof Position ? part.moves(player) : part.options(player));

/** Checks the verdict, then replays every winning move and the line. */
function check(parts, first) {
  const { wins, moves, line } = solve(parts, first, { engine, moves: "all", line: true });
  expect(wins).toBe(!winsSecond(parts, other(first)));
  const winning = parts.flatMap((part, i) =>
    movesOf(part, first)
      .filter((to) => winsSecond(parts.with(i, to), first))
      .map((to) => `${i} ${to}`),
  );
  expect(moves.map(({ index, to }) => `${index} ${to}`)).toEqual(winning);
  for (const { index, to } of solve(parts, first, { engine }).moves) expect(winning).toContain(`${index} ${to}`);
  const winner = wins ? first : other(first);
  let [now, player] = [parts, first];
  for (const move of line) {
    expect([move.player, `${move.from}`]).toEqual([player, `${now[move.index]}`]);
    expect(movesOf(move.from, player).map(String)).toContain(`${move.to}`);
    now = now.with(move.index, move.to);
    if (player === winner) expect(winsSecond(now, winner)).toBe(true);
    player = other(player);
  }
  expect(player).toBe(other(winner));
  expect(now.flatMap((part) => movesOf(part, player))).toEqual([]);
}

const players = fc.constantFrom("left", "right");
const SAMPLES =
  "0 1 -1 2 1/2 -3/4 1/8 * *2 *3 ^ v ^* vv ^3* 1* +-1 +-2 {2|0} {1|-3} {3||0|-2} {0|*2} Tiny(1) Miny(2) ^<2> {1|*} +-(1*) {0|^^}";
const values = fc.constantFrom(...SAMPLES.split(" ").map((source) => session.game(source)));
const signed = (positions) =>
  fc.tuple(positions, fc.boolean()).map(([position, negated]) => (negated ? position.negate() : position));

const variantsOf = new Map();
/** The same position with fewer aids, so that each way through the solver is taken on small boards. */
function variant(position, kind) {
  const { ruleset } = position;
  const { name, moves, format, board } = ruleset;
  const never = () => false;
  if (!variantsOf.has(ruleset)) {
    variantsOf.set(ruleset, [
      ruleset,
      proved({ ...ruleset, small: never }),
      proved({ ...ruleset, small: never, searches: undefined }),
      { name, moves, format, board },
    ]);
  }
  return new Position(variantsOf.get(ruleset)[kind], position.state, position.negated);
}

test.each(RULESETS.map(({ name }) => name))(
  "%s beside values agrees with plain recursion, however it is searched",
  (name) => {
    fc.assert(
      fc.property(
        signed(POSITIONS[name]),
        fc.nat(3),
        fc.array(values, { maxLength: 2 }),
        players,
        (position, kind, beside, first) => {
          check([variant(position, kind), ...beside], first);
        },
      ),
      { numRuns: 30 },
    );
  },
);

test("sums of positions of several rulesets", () => {
  const positions = fc.tuple(signed(fc.oneof(...Object.values(POSITIONS))), fc.nat(2)).map((pair) => variant(...pair));
  fc.assert(
    fc.property(positions, positions, values, players, (a, b, c, first) => check([a, b, c], first)),
    { numRuns: 60 },
  );
});

test("sums of many values", () => {
  fc.assert(fc.property(fc.array(values, { maxLength: 7, size: "max" }), players, check), { numRuns: 200 });
});

test("sums of Clobber strips, which atomic weights cut short, and of Cram boards, which become nimbers", () => {
  for (const name of ["clobber", "cram"]) {
    const parts = fc.array(
      fc.tuple(POSITIONS[name], fc.nat(2)).map((pair) => variant(...pair)),
      { minLength: 2, maxLength: 3 },
    );
    fc.assert(
      fc.property(parts, (list) => {
        expect(outcomeOf(list, engine)).toBe(total(list).outcome());
      }),
      { numRuns: 60 },
    );
  }
});

test("NoGo's own searches agree with the values of the parts, marks and all", () => {
  fc.assert(
    fc.property(
      fc.oneof(nogoRows(5, 5, 7), nogoRows(3, 3, 6, "."), nogoRows(2, 9, 7), nogoRows(1, 24, 10, ".")),
      values,
      (rows, beside) => {
        for (const part of positionOf("nogo", rows).parts()) {
          const value = part.value(engine);
          for (const game of [beside, engine.zero, value.negate(), value.negate().add(engine.nimber())]) {
            const left = nogo.searches.winsBeside(part.state, "left", game.id, engine);
            const right = nogo.searches.winsBeside(part.state, "right", game.negate().id, engine);
            if (left !== undefined) expect([left, right]).toEqual([!value.add(game).leq(0), !value.add(game).geq(0)]);
          }
        }
      },
    ),
    { numRuns: 50 },
  );
});

test("empty NoGo boards have their published outcomes", () => {
  const outcomes = (rows, lengths) => lengths.map((n) => outcomeOf([Position.of(nogo, rows, n)], engine)).join("");
  expect(
    outcomes(
      1,
      Array.from({ length: 18 }, (_, n) => n + 1),
    ),
  ).toBe(`PNNP${"N".repeat(14)}`);
  expect(outcomes(2, [2, 3, 4, 5, 6, 7])).toBe("NPPNNN");
});

test.each([
  [
    'clobber("xoxoxoxo|oxoxoxox|xoxoxoxo|oxoxoxox|xoxoxoxo") + clobber("oxoxoxox|xoxoxoxo|oxoxoxox|xoxoxoxo|oxoxoxox") + ^',
    "L",
  ],
  ["domineering(20, 31) + domineering(31, 20)", "P"],
  ["nogo(9, 9) - nogo(9, 9) + *", "N"],
  ["cram(9, 9) - 1/1024", "R"],
  ["nim(123456789012, 5) + *7", "N"],
  ["nogo(2, 5) + 100000000000000000000", "L"],
  ["{100000000000000000001|100000000000000000000} + {3|0} - 100000000000000000002 + +-1/1099511627776", "N"],
  ["*123456789012 + *98765432109", "N"],
  ["^500 + *100000 + v499", "L"],
])("%s is %s, without a search of the large parts", (source, outcome) => {
  const parts = session.parts(source);
  expect(outcomeOf(parts, engine)).toBe(outcome);
  expect(solve(parts, outcome === "R" ? "right" : "left").moves).toHaveLength(outcome === "P" ? 0 : 1);
});

test("tables that are too small cost time, but change no answer", () => {
  const slow = { ...cram, impartial: false, small: () => false };
  const parts = [Position.of(slow, 4, 5), Position.of(slow, 3, 3)];
  const small = new Engine();
  const outcome = small.withBudget(new Budget({ megabytes: 0.6 }), () => outcomeOf(parts, small));
  expect(outcome).toBe(
    Position.of(cram, 4, 5)
      .value(engine)
      .add(Position.of(cram, 3, 3).value(engine))
      .outcome(),
  );
});

test("a search that is stopped leaves the tables sound", () => {
  const own = new Engine();
  const parts = [Position.of(nogo, 3, 4), Position.of(nogo, 1, 11)];
  for (let polls = 0; polls < 3; polls++) {
    let left = polls;
    const budget = new Budget({ cancelled: () => left-- === 0 });
    expect(() => own.withBudget(budget, () => winsMovingFirst(parts, "left", own))).toThrow(LimitError);
  }
  expect(outcomeOf(parts, own)).toBe(outcomeOf(parts, engine));
});
