// A game keeps its tree wherever it goes.

import fc from "fast-check";
import { expect, test } from "vitest";
import { InputError, Session } from "../../src/api/index.ts";
import { madeGames, playedOutcome } from "../support/forms.ts";
import { add, form, negate, toGame } from "../support/naive.ts";

function run(source) {
  const session = new Session();
  return session.format(session.evaluate(source));
}

/** Ways for a game to reach a question: a script's start, and the expression that then stands for the game. */
const ROUTES = [
  (g) => ["", g],
  (g) => [`x := ${g};`, "x"],
  (g) => [`xs := [0, ${g}];`, "xs[2]"],
  (g) => [`xs := reversed([0].adjoin(${g}));`, "xs.head"],
  (g) => ["", `[0].updated(1, ${g}).apply(y -> y).filter(y -> true).last`],
  (g) => [`m := {"k" => ${g}};`, 'm["k"]'],
  (g) => [`c := mutableList(); c.add(${g});`, "c[1]"],
  (g) => [`c := mutableMap(); c.put(1, ${g});`, "c[1]"],
  (g) => ["def same(y) := y;", `same(${g})`],
  (g) => [`def made() := ${g};`, "made()"],
  (g) => [`def given(y as Game ? ${g}) := y;`, "given()"],
  (g) => [`remember def kept(y) := y; kept(canonicalForm(${g}));`, `kept(${g})`],
  (g) => ["", `[y for y in [${g}]][1]`],
  (g) => ["", `eval(y -> y, ${g})`],
  (g) => ["def plus(a, b) := a + b;", `plus(${g}, 0)`],
  (g) => ["", `sum(parts(${g} + 0))`],
  (g) => ["", `moves({${g} | }, Left)[1]`],
  (g) => [`ruleset r(n) left := [${g}]; right := [] end;`, "moves(r(1), Left)[1]"],
];

const twisted = (g) => form(...["left", "right"].map((player) => g[player].map((option) => negate(twisted(option)))));
const overOne = (g) => form([...g.left, g], g.right);

test("a game gives the answers of its tree, however it reaches the question", () => {
  fc.assert(
    fc.property(madeGames(), madeGames(0), fc.constantFrom(...ROUTES), (game, other, route) => {
      const [start, g] = route(game.text);
      const session = new Session();
      const ask = (question) => session.evaluate(`${start} ${question}`);
      const value = (tree) => toGame(tree, session.engine);
      const sum = add(game.tree, other.tree);
      expect(ask(`canonicalForm(${g})`)).toBe(value(game.tree));
      expect(ask(`outcome(${g} + ${other.text})`)).toBe(playedOutcome(sum, false));
      expect(ask(`misereOutcome(${g})`)).toBe(playedOutcome(game.tree, true));
      expect(ask(`f := misereOutcome; f(${g} + ${other.text})`)).toBe(playedOutcome(sum, true));
      expect(ask(`canonicalForm(ordinalSumForm(${g}, 1))`)).toBe(value(overOne(game.tree)));
      if (game.text.length < 30) expect(ask(`canonicalForm(twisted(${g}))`)).toBe(value(twisted(game.tree)));
      expect(session.format(ask(`${g} + over`))).toBe(session.format(session.evaluate(`${value(game.tree)} + over`)));
    }),
    { numRuns: 500 },
  );
});

test.each([
  ["misereOutcome(sum([nim(2), nim(2)]))", "P"],
  ["twisted({-1|1})", "+-1"],
  ["ordinalSumForm({-1|1}, 1)", "1/2"],
  ["[{-1|1} : 1, leftOptions({-1|1}), birthday(*2 + *2), followerCount({*|*})]", "[1, [], 0, 1]"],
  ["[{0|1}, *2 + *2, {{0|1}, 1/2}, contains([1/2], {0|1}), {0|0} is Nimber]", "[1/2, 0, {1/2}, true, true]"],
  ["[moves({-1|1}), size(reachable(*2 + *2))]", "[[-1, 1], 6]"],
  ["m := mutableList(); def f() begin m.add(1); return 1 end; g := f() + 1; misereOutcome(g); m.size", "1"],
  ["g := 0; for i in 1..20000 do g := {g|g} end; g", "0"],
  ["s := 0; for i in 1..20000 do s := s + ^ end; s", "^20000"],
  ["s := 0; for i in 1..30000 do s := s + {0|1}; if s < 0 then break end end; s", "15000"],
  ["g := 0; for i in 1..20000 do g := {g + * | g + *} end; g", "0"],
  [
    "ruleset r(g) left := moves(g, Left); right := [] end; [r({-1|1}), r(0), r({-1|1}) == r(0)]",
    "[r({-1|1}), r(0), true]",
  ],
  [
    "ruleset r(n) left := [k]; right := [] end; xs := mutableList(); for i in 1..3 do k := i; xs.add({r(1)|}) end; toList(xs)",
    "[3, 4, 5]",
  ],
])("%s gives %s", (source, value) => {
  expect(run(source)).toBe(value);
});

test("a form is not valued until something asks", () => {
  expect(run("g := {domineering(12, 12) | 0}; size(moves(g))")).toBe("2");
});

test.each([
  ["[misereOutcome(a - b) for a in 1..2 for b in 1..2]", '["N", "L", "R", "N"]'],
  ["[twisted({k | k - 1}) == twisted({2 | 1}) for k in 2..2]", "[true]"],
  ["def f(n as Integer) := {n - 1 | }; misereOutcome(f(1)) == misereOutcome({0|})", "true"],
  ["def f(n) := if n == 0 then 0 else {f(n - 1) | n} end; twisted(f(2)) == twisted({{0|1}|2})", "true"],
  [
    "ruleset r(n) left := [n - k for k in [1]]; right := [] end; misereOutcome(r(1) + *) == misereOutcome({0|} + *)",
    "true",
  ],
  ...["def", "remember def"].flatMap((def) => [
    [`${def} f(g, k) := if k == 0 or g > 9 then size(moves(g)) else f(g, k - 1) end; f(1 - 1, 2)`, "2"],
    [`${def} f(gs) := if size(gs) == 1 then size(moves(gs[1])) else f(tail(gs)) end; f([0, 1 - 1])`, "2"],
    [`${def} f(g) := if g == 0 then size(moves(g)) else f(sum([g, -1])) end; f(1)`, "2"],
    [`${def} f(n) := if n == 0 then size(moves(n)) else f(n - 1) end; f(1)`, "0"],
  ]),
  ["def f(n as Integer) := n - 1; size(moves(f(3), Right))", "0"],
  ...["1/2 + 1/2", "sum([2, -1])", "2 - 1"].map((x) => [
    `ruleset r(g) left := [g]; right := [] end; x := ${x}; size(moves(moves(r(x), Left)[1], Right)) == size(moves(x, Right))`,
    "true",
  ]),
  ["ruleset r(g) left := if g == 0 then moves(g, Left) else [] end; right := [] end; size(moves(r(1 - 1)))", "1"],
  ["ruleset r(a, b) moves := [r(k, b) for k in 0..min(a, b - 1) - 1] end; moves(r(2 - 1, 10 - 1))", "[r(0, 9)]"],
  ...[
    ["1/2 + 1/2", "sum([1/2, 1/2])"],
    ["sum([2, -1])", "sum([2, -1])"],
    ["2 - 1", "2 + -1"],
  ].map(([x, text]) => [
    `ruleset r(g, n) left := if n > 0 then [r(g, n - 1)] else [g] end; right := [] end; moves(r(${x}, 1))`,
    `[r(${text}, 0)]`,
  ]),
  ["remember def f(xs) := mex([f([xs[1] - k]) for k in [1, 3, 4] where k <= xs[1]]); f([3000])", "2"],
  ["remember def f(n) := mex([f(n - k) for k in [1, 3, 4] where k <= n]); [f(n) for n in 1..3000].last", "2"],
])("where a count is plainly meant, or plainly not, %s gives %s", (source, value) => {
  expect(run(source)).toBe(value);
});

test.each([
  ["def f(n) := {n - 1 | }; misereOutcome(f(1))", "may be a number or a sum"],
  ["def f(g, k) := if k == 0 then twisted(g) else f(g - 1, k - 1) end; f(2, 2)", "may be a number or a sum"],
  ["remember def f(g, h, k) := if k == 0 then twisted(g) else f(g - h, h, k - 1) end; f(2, 1, 2)", "may be a number"],
  [
    "K := 1; ruleset r(n) moves := [r(k) for k in n - K..n - 1 where k >= 0] end; w := {r(2)|}; K := 2; moves(w)",
    "has changed",
  ],
  [
    "def f(K) := begin ruleset r(n) moves := [r(k) for k in n - K..n - 1 where k >= 0] end; w := {r(2)|}; K := 2; moves(w) end; f(1)",
    "has changed",
  ],
  ["[dicotic({a - b | 0}) for a in 1..2 for b in 1..2]", "may be a number or a sum"],
  ["def f(g) := g - 1; twisted(f(1) + *)", "may be a number or a sum"],
  ["s := 0; for i in 1..20000 do s := s + * end; misereOutcome(s)", "kept only up to 10,000"],
  ["misereOutcome(times(20000, {1|0}))", "kept only up to 10,000"],
  ["misereOutcome(a{{a|}|0})", "form with cycles"],
])("a tree that is not known is refused: %s", (source, message) => {
  expect(() => run(source)).toThrow(InputError);
  expect(() => run(source)).toThrow(message);
});

test("a tree survives the move to a fresh engine", () => {
  const session = new Session();
  session.evaluate("g := [{*2 + *2 | *2 + *2}]; misereOutcome(g[1])");
  session.renew();
  expect(session.format(session.evaluate("[misereOutcome(g[1]), g[1]]"))).toBe('["N", *]');
});
