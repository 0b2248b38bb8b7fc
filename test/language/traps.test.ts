// What a script could once get wrong without a word.

import { expect, test } from "vitest";
import { Budget, InputError, Session } from "../../src/api/index.ts";
import { CGSUITE_NAMES } from "../../src/language/library/cgsuite.ts";

function run(source) {
  const session = new Session();
  return session.format(session.evaluate(source));
}

test.each([
  ["found := false; forEach([1, 5], x -> if x > 2 then found := true end); found", "true"],
  ["begin best := 0; forEach([3], x -> best := x); best end", "3"],
  ["def mark() := seen := true; seen := false; mark(); seen", "true"],
  ["n := 0; def up() := n := n + 1; up(); up(); n", "2"],
  ["t := 1; def f() begin t := 5; t end; [f(), t]", "[5, 1]"],
  ["t := 1; forEach([3], x -> begin var t := x end); t", "1"],

  ["remember def f(xs) := xs.size; m := mutableList([1]); f(m); m.add(2); f(m)", "2"],
  ["remember def f(xs) := xs[1].size; m := mutableSet(); f([m]); m.add(2); f([m])", "1"],
  ["remember def f(xs) := xs.size; remember def g(n) begin m := mutableList(); f(m); m.add(n); f(m) end; g(1)", "1"],
  ["m := [mutableList()]; remember def f() := m[1].size; def grow() := m[1].add(0); f(); grow(); f()", "1"],
  ["remember def f(n) := mutableList([n]); f(1).add(2); f(1).size", "1"],
  ["remember def f(g) := g(0); def t() begin k := 1; g := x -> k; f(g); k := 2; f(g) end; t()", "2"],
  [
    "remember def f(g) := misereOutcome(g); [f(0), f(*2 + *2), f(Tiny(1) + Miny(1)) == misereOutcome(Tiny(1) + Miny(1))]",
    '["N", "P", true]',
  ],
  [
    "calls := 0; remember def f(n) begin calls := calls + 1; n end; log := mutableList(); for i in 1..5 do log.add(f(1)) end; calls",
    "1",
  ],
  [
    "s := mutableList([1]); ruleset r(n) moves := [r(n - k) for k in s where k <= n] end; r(2).nimValue; forEach([2], k -> s.add(k)); r(2).nimValue",
    "2",
  ],

  [
    "[min(inf, 3), max([1, inf]), inf + 1, 2 - inf, -2 * inf, inf == inf, inf == 3, -inf < {1|0}]",
    "[3, inf, inf, -inf, -inf, true, false, true]",
  ],
  ["sorted([inf, 3, -inf, *])", "[-inf, 3, *, inf]"],
  ["[k for k from 1 to inf while k < 3]", "[1, 2]"],

  [
    '[outcome(-1) >= outcome(1), outcome(1) > outcome(*), outcome(*) <> outcome(0), outcome(0) > "R"]',
    "[false, true, true, true]",
  ],
  [
    "[outcome(dud) < outcome(1), outcome(dud) <> outcome(0), max([outcome(0), outcome(1), outcome(*)])]",
    '[true, true, "L"]',
  ],
  ['o := [misereOutcome(0)]; [o == ["N"], {"N" => 1}[o[1]], "it is " + o[1], "L" < "R"]', '[true, 1, "it is N", true]'],

  ["a := 5; a{1||a|0}", "2 & +-1"],
])("%s gives %s", (source, value) => {
  expect(run(source)).toBe(value);
});

test.each([
  ["inf - inf", "has no value"],
  ["0 * inf", "other than 0"],
  ["inf < on", "only with numbers and short games"],
  ['o := outcome(*); o == "n"', 'never "n"'],
  ["nim(2)(3)", "for a sum write"],
  ["length([1])", "write size"],
])("%s is refused", (source, message) => {
  expect(() => run(source)).toThrow(InputError);
  expect(() => run(source)).toThrow(message);
});

test.each([
  ["g := 1", "g := 1/0", "g"],
  ["g := 1", "g := {1|", "g + 1"],
  ["g := 1", "error(0); g := 2", "g"],
  ["g := 1; def f() := g", "if true then g := 1/0 end", "f()"],
  ["def f(n) := n", "def f(n) := n +* )", "f(1)"],
  ["0", "ruleset cutcake(m, n) movez := [] end", "cutcake(2, 2)"],
  ["v := 1", "v := 1/0", "v"],
])("after %s, and then %s, which fails, %s is refused", (first, failing, use) => {
  const session = new Session();
  session.evaluate(`${first}; other := 7`);
  expect(() => session.evaluate(failing)).toThrow(InputError);
  expect(() => session.evaluate(use)).toThrow("its last definition failed");
  expect(`${session.evaluate(`other + size(moves(*))`)}`).toBe("8");
});

test("a definition that a limit stops leaves no older value", () => {
  const session = new Session();
  session.evaluate("g := 1");
  const stopped = () => session.evaluate("g := while true do 0 end");
  expect(() => session.engine.withBudget(new Budget({ cancelled: () => true }), stopped)).toThrow("stopped");
  expect(() => session.evaluate("g")).toThrow("its last definition failed");
});

test("each of CGSuite's names is one of our functions, in either dialect", () => {
  for (const dialect of ["cgtlab", "cgsuite"]) {
    const { functions } = new Session({ dialect });
    expect(Object.keys(CGSUITE_NAMES).filter((name) => !functions.find(name))).toEqual([]);
  }
});
