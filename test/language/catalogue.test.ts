import fc from "fast-check";
import { expect, test } from "vitest";
import { Engine, Session } from "../../src/api/index.ts";
import { RULESETS } from "../../src/rulesets/catalogue.ts";
import { treeKey, treeParts } from "../../src/short/trees.ts";
import { valueByMoves } from "../support/naive.ts";
import { POSITIONS } from "../support/naive-rules.ts";

const engine = new Engine();
const session = new Session({ engine });
const upTo = (last, first = 0) => Array.from({ length: Math.max(0, last - first + 1) }, (_, i) => first + i);
const heapsBy = (leaves) => (heaps, player) =>
  heaps.flatMap((heap, i) => leaves(heap, player).map((rest) => heaps.toSpliced(i, 1, ...rest).sort()));

const cuts = ([m, n], player) =>
  player === "left"
    ? upTo(n - 1, 1).map((a) => [a, n - a].map((k) => [m, k]))
    : upTo(m - 1, 1).map((a) => [a, m - a].map((k) => [k, n]));

/** Bit k of a digit allows k heaps to be left. */
const breaks = (digits) => (heap) => {
  const ways = (n, k) =>
    k === 0 ? (n === 0 ? [[]] : []) : upTo(n, 1).flatMap((a) => ways(n - a, k - 1).map((w) => [a, ...w]));
  return digits.flatMap((digit, i) =>
    upTo(3).flatMap((k) => (heap > i && (digit >> k) & 1 ? ways(heap - i - 1, k) : [])),
  );
};

const pairs = (most) => fc.tuple(fc.integer({ min: 1, max: most }), fc.integer({ min: 1, max: most }));
const takes = fc.uniqueArray(fc.integer({ min: 1, max: 5 }), { minLength: 1, maxLength: 3 });

const CASES = {
  cutcake: pairs(4).map((cake) => [`cutcake(${cake})`, heapsBy(cuts), [cake]]),
  fibonacciNim: pairs(12).map((start) => [
    `fibonacciNim(${start})`,
    ([n, last]) => upTo(Math.min(n, 2 * last), 1).map((k) => [n - k, k]),
    start,
  ]),
  partizanSubtraction: fc
    .tuple(takes, takes, fc.nat(12))
    .map(([left, right, heap]) => [
      `partizanSubtraction([${left}], [${right}])(${heap})`,
      (n, player) => ({ left, right })[player].filter((k) => k <= n).map((k) => n - k),
      heap,
    ]),
  allBut: fc
    .tuple(takes, fc.nat(15))
    .map(([barred, heap]) => [
      `allBut([${barred}])(${heap})`,
      (n) => upTo(n - 1).filter((rest) => !barred.includes(n - rest)),
      heap,
    ]),
  hexadecimal: fc
    .tuple(fc.array(fc.nat(15), { minLength: 1, maxLength: 3 }), fc.nat(9))
    .map(([digits, heap]) => [
      `takeAndBreak("0.${digits.map((digit) => digit.toString(16).toUpperCase()).join("")}")(${heap})`,
      heapsBy(breaks(digits)),
      [heap],
    ]),
  mockTurtles: fc.nat(63).map((coins) => [
    `turning("1-3")("${upTo(5)
      .map((i) => "th"[(coins >> i) & 1])
      .join("")}")`,
    (row) => upTo(row - 1).filter((next) => (row ^ next).toString(2).replaceAll("0", "").length <= 3),
    coins,
  ]),
  arcKayles: fc
    .subarray(upTo(5).flatMap((a) => upTo(a - 1).map((b) => [a, b])))
    .map((edges) => [
      `arcKayles(fromAdjacencyList(${JSON.stringify(upTo(5).map((v) => edges.filter((e) => e.includes(v)).map(([a, b]) => a + b - v + 1)))}))`,
      (left) => left.map((edge) => left.filter((other) => !other.some((end) => edge.includes(end)))),
      edges,
    ]),
};

test.each(Object.keys(CASES))("%s agrees with plain recursion on its rules", (name) => {
  fc.assert(
    fc.property(CASES[name], ([source, moves, start]) => {
      expect(session.game(source)).toBe(valueByMoves(moves, start, engine));
    }),
    { numRuns: 25 },
  );
});

test("graph6 and the constructors give the graphs that they name", () => {
  expect(session.evaluate('graph6("C~").adjacencyList == complete(4).adjacencyList')).toBe(true);
  expect(session.evaluate('snort(gridGraph(2, 3)) == snort(2, 3) and col(star(4)) == col("a-b, a-c, a-d")')).toBe(true);
});

const trees = new Map();

/** A number for the tree of a sum, in which options that repeat count once. */
function treeOf(parts, known) {
  const name = parts.map(String).sort().join("+");
  if (!known.has(name)) {
    const side = (player) =>
      parts.flatMap((part, i) => part.moves(player).map((move) => treeOf(parts.with(i, move), known)));
    const text = ["left", "right"].map((player) => [...new Set(side(player))].sort()).join("|");
    if (!trees.has(text)) trees.set(text, trees.size);
    known.set(name, trees.get(text));
  }
  return known.get(name);
}

test.each(RULESETS.map(({ name }) => name))("what %s says keeps the tree does keep it", (name) => {
  const known = new Map();
  const byKey = new Map();
  fc.assert(
    fc.property(POSITIONS[name], (start) => {
      for (const position of [start, ...start.moves("left"), ...start.moves("right")]) {
        const tree = treeOf([position], known);
        expect(treeOf(treeParts(position), known)).toBe(tree);
        expect(byKey.get(treeKey(position)) ?? tree).toBe(tree);
        byKey.set(treeKey(position), tree);
      }
    }),
    { numRuns: 25 },
  );
});
