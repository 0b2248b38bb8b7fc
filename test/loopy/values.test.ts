import fc from "fast-check";
import { expect, test } from "vitest";
import { parseGraph, solveGraph, sumGraphs } from "../../src/api/graphs.ts";
import { Engine, InputError, LoopyGame, Session } from "../../src/api/index.ts";
import { solve } from "../../src/api/sums.ts";
import { graphValues } from "../../src/loopy/values/positions.ts";
import { cgtlab, scratch } from "../support/cli.ts";

const engine = new Engine();
const session = new Session({ engine });
const loopy = (source) => LoopyGame.of(session.evaluate(`gameValue(${source})`), engine);
const runs = { numRuns: 300 };

/** A graph is each vertex's Left and Right options, and starts at vertex 0. */
const graphs = (most) =>
  fc.integer({ min: 1, max: most }).chain((size) => {
    const side = fc.uniqueArray(fc.nat(size - 1), { maxLength: 2 });
    return fc.array(fc.tuple(side, side), { minLength: size, maxLength: size });
  });
const fileOf = (graph) =>
  graph.map((sides, v) => `p${v} = {${sides.map((side) => side.map((to) => `p${to}`)).join("|")}}`).join("\n");
const valueOfGraph = (graph) => graphValues(parseGraph(fileOf(graph)), engine)[0];

/** Whether Left, going second in h − g, always has a reply, and moves for ever in `needed` if play is endless. */
function survives(g, h, needed) {
  const pairs = g.flatMap((_, a) => h.map((_, b) => [a, b]));
  const moves = ([a, b], side) => [
    ...h[b][side].map((to) => [[a, to], "h"]),
    ...g[a][1 - side].map((to) => [[to, b], "g"]),
  ];
  let safe = new Set(pairs.map(String));
  for (;;) {
    const reached = new Set();
    const holds = (pair) =>
      moves(pair, 1).every(([next, first]) =>
        moves(next, 0).some(([end, second]) => ([first, second].includes(needed) ? safe : reached).has(`${end}`)),
      );
    for (let size = -1; size < reached.size; ) {
      size = reached.size;
      for (const pair of pairs) if (holds(pair)) reached.add(`${pair}`);
    }
    if (reached.size === safe.size) return safe.has("0,0");
    safe = reached;
  }
}

const naiveLeq = (g, h) => survives(g, h, "h") && survives(g, h, "g");

test("the order is that of the definition, and equal values are one object", () => {
  fc.assert(
    fc.property(graphs(6), graphs(6), (g, h) => {
      const [a, b] = [g, h].map(valueOfGraph);
      expect([a.leq(b), b.leq(a)]).toEqual([naiveLeq(g, h), naiveLeq(h, g)]);
      expect(a === b).toBe(a.equals(b));
    }),
    { numRuns: 1000 },
  );
});

test("a side equals its graph's, and has no dominated or reversible option", () => {
  fc.assert(
    fc.property(graphs(8), (graph) => {
      const value = valueOfGraph(graph);
      fc.pre(value.isStopperSided());
      const side = value.onside();
      const all = [side, ...side.followers().filter((each) => each !== side)];
      const canonical = all.map((each) =>
        ["left", "right"].map((player) => each.options(player).map((to) => all.indexOf(to))),
      );
      expect([survives(graph, canonical, "h"), survives(canonical, graph, "h")]).toEqual([true, true]);
      for (const g of [side, side.negate()]) {
        for (const option of g.options("left")) {
          expect(g.options("left").filter((rival) => rival.geq(option))).toEqual([option]);
          expect(option.options("right").some((reply) => reply.leq(g))).toBe(false);
        }
      }
    }),
    { numRuns: 1000 },
  );
});

test("a sum is that of the graphs, and the sides agree with who gets endless play", () => {
  fc.assert(
    fc.property(graphs(5), graphs(5), (g, h) => {
      const whole = sumGraphs([g, h].map((graph) => parseGraph(fileOf(graph))));
      const sum = valueOfGraph(g).add(valueOfGraph(h));
      expect(graphValues(whole, engine)[0].equals(sum)).toBe(true);
      for (const first of ["left", "right"]) {
        const winner = solveGraph(whole).winner(0, first);
        expect(sum.winner(first)).toBe(winner);
        const { wins, draws } = solve([g, h].map(valueOfGraph), first);
        expect([wins, draws]).toEqual([winner === first, winner === "draw"]);
        for (const infinite of ["left", "right"]) {
          expect(sum.winner(first).replace("draw", infinite)).toBe(solveGraph(whole, { infinite }).winner(0, first));
        }
      }
    }),
    runs,
  );
});

const LEAVES = ["0", "1", "-2", "1/2", "*", "^", "+-1", "on", "off", "over", "upon", "{3|pass}"];
const forms = (labels, depth) => {
  const leaf = fc.constantFrom(...LEAVES, "pass", ...labels, ...labels, ...labels);
  const option = depth === 0 ? leaf : fc.oneof(leaf, forms([...labels, `q${depth}`], depth - 1));
  const side = fc.array(option, { minLength: 1, maxLength: 2 });
  return fc.tuple(side, side).map(([left, right]) => `${labels.at(-1)}{${left}|${right}}`);
};

test("what is printed reads back, in every style and in another engine", () => {
  fc.assert(
    fc.property(forms(["q"], 3), fc.constantFrom("text", "unicode", "latex"), (source, style) => {
      const value = loopy(source);
      expect(loopy(value.format({ style })).equals(value)).toBe(true);
      expect(LoopyGame.of(LoopyGame.of(value, new Engine()), engine).equals(value)).toBe(true);
    }),
    { numRuns: 1000 },
  );
});

test("a stopper's walls at t give the stops of the short games that sidle up to it", () => {
  fc.assert(
    fc.property(forms(["q"], 2), (source) => {
      const value = loopy(source);
      fc.pre(
        value.isStopperSided() &&
          !value.onside().asShort() &&
          !/on|off/.test(
            value
              .onside()
              .followers()
              .join(" ")
              .replace(/[[<]on|pon/g, ""),
          ),
      );
      const side = value.onside();
      const bounds = [-50, 50].map((start) => {
        let values = new Map(side.followers().map((each) => [each, each.asShort() ?? engine.number(start)]));
        for (let round = 0; round < 70; round++) {
          const options = (each, player) => each.options(player).map((to) => values.get(to));
          values = new Map(
            [...values.keys()].map((each) => [each, engine.form(options(each, "left"), options(each, "right"))]),
          );
        }
        return values.get(side);
      });
      const { mean, temperature } = side.thermograph();
      for (const bound of bounds) {
        expect(mean.toNumber()).toBeCloseTo(bound.mean().toNumber(), 3);
        expect(temperature.toNumber()).toBeCloseTo(Math.max(0, bound.temperature().toNumber()), 3);
      }
    }),
    { numRuns: 25 },
  );
});

test.each([
  ["{pass|3/2}", "3/2under"],
  ["on + off", "dud"],
  ["over + under", "over & under"],
  ["a{{a|}|}", "on"],
  ["a{{|a}|}", "1 & 0"],
  ["{0||0|off}", "Tiny(on)"],
  ["upon.degree", "^<on>"],
  ["on + 1000000000000", "on"],
  ["{pass|*} - 1000000000000", "-1000000000000^[on]"],
  ["temperature({4over|-2})", "3"],
  ["a := 1; a{0||||0|||a|*||*}", "a{0||||0|||a|*||*}"],
  ['backslidingToadsAndFrogs("tt.f")', "on"],
  ['backslidingToadsAndFrogs("ttt..fff") == genToadsAndFrogs(minSlide => -1)("ttt..fff")', "true"],
  ['outcome(backslidingToadsAndFrogs("tt.f") + off)', "D"],
  ["foxAndGeese([(2, 2), (2, 4), (2, 6), (2, 8)], (1, 1))", "3"],
  ["ruleset r(n) left := [r(n)]; right := [n] end; r(2)", "2under"],
  ["ruleset r(n) left := [over]; right := [n] end; r(-1)", "{over|-1}"],
])("%s is %s", (source, value) => {
  const own = new Session();
  expect(own.format(own.evaluate(source))).toBe(value);
});

test("a value that is short is a short game", () => {
  expect(session.evaluate("a{{{0|{0|{0|a}}}|*}|0}")).toBe(engine.nimber(1));
});

test.each([
  ["a{0|b}", '"b" is not defined'],
  ["0 & 1", "1 is not at most 0"],
  ["cool(over, 1)", "a short game is needed here, not the loopy game over"],
  ["dud.degree", "needs a stopper"],
  ["mean({on|0})", "finite stops"],
  ["temperature({on|1||0|off})", "never freezes"],
  ["a{0,{1|1,{*,{1*|1*,a}|*}}|0}.onside", "no stopper was found"],
])("%s is refused", (source, message) => {
  expect(() => session.evaluate(source)).toThrow(InputError);
  expect(() => session.evaluate(source)).toThrow(message);
});

test("solve takes a way out, and not a pass that only keeps the win", () => {
  const [{ outcome, right }] = cgtlab(["solve", "--json", "{1|pass,-1}"]).json;
  expect([outcome, right.move.to]).toEqual(["N", "-1"]);
  expect(cgtlab(["solve", "--json", "on + off"]).json[0]).toMatchObject({
    outcome: "D",
    left: { wins: false, draws: true },
  });
});

test("graph --values gives each position's value, and a graph that outgrows the budget ends with exit 3", () => {
  const file = scratch("g.txt", "a = {z | a}\nz = {|}\n");
  expect(cgtlab(["graph", file, "--values", "--json"]).json[0].values).toEqual({ a: "over", z: "0" });
  const endless = "ruleset r(n) loopy := true; moves := [r(n + 1), r(0)] end; r(0)";
  expect(cgtlab(["eval", "--timeout", "0.3", endless]).status).toBe(3);
});
