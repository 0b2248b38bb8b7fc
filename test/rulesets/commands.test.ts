import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { Engine, Position } from "../../src/api/index.ts";
import { checkedRuleset, nim } from "../../src/api/rulesets.ts";
import { InputError } from "../../src/base/errors.ts";
import { positionSvg } from "../../src/report/draw/position.ts";
import { outcomeOf, winsMovingFirst } from "../../src/solve/solve.ts";
import { cgtlab, scratch } from "../support/cli.ts";

const down = (n) => (n > 0 ? [n - 1] : []);

test.each([
  [
    {
      moves: () => {
        throw new Error("no luck");
      },
    },
    "moves, given mine(3), threw: no luck",
  ],
  [{ moves: () => undefined }, "moves, given mine(3), returned undefined; it must return a list"],
  [{ moves: () => "2" }, 'moves, given mine(3), returned "2"'],
  [{ moves: async () => [] }, "returned a promise"],
  [{ moves: () => [undefined] }, "listed undefined"],
  [{ moves: () => [new Set([1])] }, "plain JSON data"],
  [{ moves: (n) => (n === 3 ? [[1]] : [n.pop()]) }, "moves, given mine([1]), changed a position"],
  [
    {
      *moves() {
        for (;;) yield 0;
      },
    },
    "gave over 1,000,000 positions",
  ],
  [{ moves: down, key: () => ({}) }, "key, given mine(3), returned {}"],
  [{ moves: down, split: (n) => n }, "split, given mine(3), returned 3"],
  [{ moves: down, simplify() {} }, "simplify, given mine(3), returned undefined"],
  [{ moves: down, value: () => 2 }, "value, given mine(3), returned 2"],
  [{ moves: down, value: () => new Engine().zero }, "a game made by the engine it is given"],
  [{ moves: (n, player) => (player === "left" ? down(n) : []), allSmall: true }, "not allSmall"],
  [{ moves: (n, player) => (player === "left" ? down(n) : down(n).map(() => 0)), impartial: true }, "not impartial"],
])("a faulty ruleset is named with its method and position, in values and in the solver (%#)", (methods, message) => {
  const position = new Position(checkedRuleset({ name: "mine", ...methods }), 3);
  for (const work of [() => position.value(new Engine()), () => outcomeOf([position], new Engine())]) {
    expect(work).toThrow(
      expect.objectContaining({ name: "InputError", message: expect.stringMatching(/^ruleset mine: /) }),
    );
    expect(work).toThrow(message);
  }
});

test("positions that differ only inside a Set are told apart, even unchecked", () => {
  const moves = ({ top, may }, player) =>
    top || may.has(player) ? [{ top: false, may: new Set(top ? [player] : []) }] : [];
  expect(`${new Position({ name: "mine", moves }, { top: true, may: new Set() }).value()}`).toBe("+-1");
});

test("a misspelt player and an endless list of moves are refused", () => {
  expect(() => Position.of(nim, 2).moves("Left")).toThrow(InputError);
  expect(() => winsMovingFirst([Position.of(nim, 2)], "Right")).toThrow(InputError);
  expect(() => Position.of(nim, 1e9).moves("left")).toThrow("more than 1,000,000 moves");
});

test("a checked ruleset keeps its `this`, and its own errors for bad input", () => {
  class Takeaway {
    name = "takeaway";
    most = 2;
    parse(n) {
      if (n < 0) throw new InputError("too few");
      return n;
    }
    moves(n) {
      return Array.from({ length: Math.min(n, this.most) }, (_, k) => n - k - 1);
    }
  }
  const ruleset = checkedRuleset(new Takeaway());
  expect(`${Position.of(ruleset, 11).value()}`).toBe("*2");
  expect(() => Position.of(ruleset, -1)).toThrow(/^too few$/);
});

test("a user's text stays text in a picture", () => {
  const diagram = () => ({ vertices: [{ label: "<script>" }], edges: [] });
  expect(positionSvg(new Position(checkedRuleset({ name: "mine", moves: down, diagram }), "<b>"))).not.toMatch(
    /<script|<b>/,
  );
});

test.each([
  [
    "broken.mjs",
    "export const a = 1;\nexport const b = {;\n",
    { line: 2, message: expect.stringContaining("cannot load") },
  ],
  ["throws.mjs", "\n\nnowhere();\n", { line: 3, message: expect.stringContaining("nowhere") }],
  ["empty.mjs", "", { message: expect.stringContaining("exports no ruleset") }],
  ["typo.mjs", 'export default { name: "a", move() {} };', { message: expect.stringContaining("is move misspelt?") }],
  ["nameless.mjs", "export default { moves() {} };", { message: expect.stringContaining("needs a name") }],
  ["missing.mjs", undefined, { message: "there is no such file" }],
])("--ruleset refuses %s", (name, text, error) => {
  const file = scratch(name, text);
  const { status, json } = cgtlab(["eval", "1", "--ruleset", file, "--json"]);
  expect([status, json]).toEqual([1, [{ error: { file, ...error } }]]);
});

test("solve answers each line, for a user's ruleset too, and draws", () => {
  const svg = scratch("line.svg");
  const input = 'push("x.o") + 3\nnogo("xo.")\n*\n';
  const { status, json } = cgtlab(["solve", "--ruleset", "examples/push.mjs", "--json", "--line", "--svg", svg], {
    input,
  });
  expect(status).toBe(1);
  expect(json).toMatchObject([
    { outcome: "L", left: { wins: true }, right: { wins: false } },
    { error: { line: 2 } },
    { outcome: "N", left: { move: { player: "left", part: 1, from: "*", to: "0" }, line: [{ to: "0" }] } },
  ]);
  expect(readFileSync(svg, "utf8")).toContain("1. Left, part");
});

test("solve stops at its time limit with exit 3", () => {
  const { status, json } = cgtlab(["solve", "nogo(7, 7)", "--timeout", "0.1", "--json"]);
  expect([status, json[0].error.limit]).toEqual([3, "time"]);
});

test("split names the coupling group, and tests a proposed split", () => {
  const { json } = cgtlab(["split", 'nogo(".x..")', "--into", 'nogo(".x") + nogo("x..")', "--json"]);
  expect(json).toMatchObject([
    {
      equal: false,
      values: ["0", "*"],
      couplings: [
        {
          owner: "left",
          stones: [[1, 2]],
          regions: [
            [1, 1],
            [1, 3],
          ],
        },
      ],
    },
  ]);
});

test("split --test catches a user's unsound split", () => {
  const file = scratch(
    "wrong.cjs",
    'module.exports = { name: "halves", moves: (n) => (n ? [n - 1] : []), split: (n) => [n, n] };',
  );
  const { status, json } = cgtlab(["split", "halves(1)", "--test", "--ruleset", file, "--json"]);
  expect(status).toBe(1);
  expect(json).toMatchObject([{ equal: false, whole: "*", sum: "0" }, { error: {} }]);
});

test("split --test catches a key that confuses unequal positions", () => {
  const file = scratch(
    "wrong.mjs",
    'export default { name: "odd", moves: (n) => (n === 9 ? [1, 2] : n === 1 ? [0] : []), key: (n) => (n === 2 ? 1 : n) };',
  );
  const { status, json } = cgtlab(["split", "odd(9)", "--test", "--ruleset", file, "--json"]);
  expect([status, json[1].error.message]).toEqual([
    1,
    expect.stringContaining("key is the same for odd(1) and odd(2)"),
  ]);
});

test("heaps gives the period, or null", () => {
  const { json } = cgtlab(["heaps", "0.77", "grundy", "--count", "5", "--limit", "200", "--json"]);
  expect(json).toMatchObject([
    { period: 12, preperiod: 71, values: [0, 1, 2, 3, 1] },
    { period: null, limit: 200 },
  ]);
});
