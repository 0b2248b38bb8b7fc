import fc from "fast-check";
import { expect, test } from "vitest";
import { Budget, InputError, LimitError, Session } from "../../src/api/index.ts";
import { CgtError } from "../../src/base/errors.ts";
import { CGSUITE_NAMES } from "../../src/language/library/cgsuite.ts";
import { functionsByTopic, standardFunction } from "../../src/language/library/table.ts";
import { wholeLibrary } from "../../src/language/library/whole.ts";
import { cgtlab, scratch } from "../support/cli.ts";

function run(source, options = {}) {
  const session = new Session(options);
  return session.format(session.evaluate(source));
}

test.each([
  ["[n * n for n from 1 to 9 by 2 where n != 5]", "[1, 9, 49, 81]"],
  ["{n % 3 for n in 1..10}", "{0, 1, 2}"],
  ["{1, 0}", "{0, 1}"],
  ["m := {* => 1, ^ => 2}; m[{0|*}]", "2"],
  ["1/3 + 1/6", "1/2"],
  ["temperature({3|0}) / 2", "3/4"],
  ["2 ** 64 - 1", "18446744073709551615"],
  ["-7 % 3", "2"],
  ["{[n for n in 1..3] | 0}", "{3|0}"],
  ["adders := [(x -> x + n) for n in 1..3]; [f(10) for f in adders]", "[11, 12, 13]"],
  ["def f(a, b ? 2) := a - b; [f(1), f(b => 5, a => 1)]", "[-1, -4]"],
  ["t := 0; for n in 1..9 do if n == 2 then continue elseif n > 4 then break end; t := t + n end; t", "8"],
  ["def f(n) begin for k in 2..n do if n % k == 0 then return k end end end; f(91)", "7"],
  ["remember def f(n) := if n == 0 then 0 else f(n - 1) + 2 end; f(50000)", "100000"],
  ["k := 1; remember def f(n) := n + k; f(1); k := 5; f(1)", "6"],
  ["on := 4; on + 3", "7"],
  ["*2 is Nimber", "true"],
  ['clobber("xo|.x").count("x")', "2"],
  ["impartial(domineering(3, 4)) == cram(3, 4)", "true"],
  ["game.heap.Subtraction([1,2])(5)", "*2"],
  ['game.graph.Snort("L-R")', "*"],
  ['game.heap.Spawning("1+")(0)', "0"],
  ['antiClobber("..x|o.o")', "*"],
  ["selectiveSum(*5, *6)", "*11"],
  ["period([0, 5, 1, 2, 1, 2, 1, 2, 1, 2]).preperiod", "2"],
  ["\\frac{3}{2^2} + 2^{-3}", "7/8"],
  ["\\ast_2 + ∗₂ + {·|0} + {∅|0}.", "-2"],
  ['{1|0} # a 5" board, as in \\cite{WW}', "{1|0}"],
])("%s gives %s", (source, value) => {
  expect(run(source)).toBe(value);
});

test.each([
  ["2*3 + 2^3", "14"],
  ["-1/2.Floor", "-1/2"],
  ["(3, 4).col", "4"],
  ["('{*|*}' : 1).CanonicalForm", "{0,*|*}"],
  ['game.grid.Domineering("..").Followers.Size', "2"],
])("in CGSuite's dialect, %s gives %s", (source, value) => {
  expect(run(`(${source})`, { dialect: "cgsuite" })).toBe(run(value));
});

test.each([
  ["omega + 1", "transfinite"],
  ["a := 1; a{0|1}", "for a sum, write a + {…}"],
  ["class A end", "not supported"],
  ["{1/3|0}", "1/3"],
  ["[1][2]", "none at 2"],
  ["remember def f(n) := f(n); f(1)", "needs its own result"],
  ['ruleset r(n) moves := ["a"] end; r(3).nimValue', 'given r(3), listed the text "a"'],
  ["ruleset r(n) moves := [n - 1] end; r(3).nimValue", "for a position write r(2)"],
  ["ruleset r(n) left := 1; right := [] end; r(3) == 0", "it must give a list"],
  ["nim.constructor", "no function"],
  ["__proto__", "not defined"],
])("%s is refused", (source, message) => {
  expect(() => run(source)).toThrow(InputError);
  expect(() => run(source)).toThrow(message);
});

test.each([
  ["def f(n) := f(n + 1); f(0)", "depth"],
  ["while true do 0 end", "cancelled"],
  ["(1..1000000000000).toList", "size"],
  ["x := 2; while true do x := x * x end", "size"],
  ["ruleset r(n) moves := [r(n + 1)] end; r(0).nimValue", "cancelled"],
])("%s ends at a limit, and the variables survive", (source, limit) => {
  const session = new Session();
  session.evaluate("g := {1|0}");
  let polls = 0;
  const budget = new Budget({ cancelled: () => limit === "cancelled" && ++polls > 5 });
  const attempt = () => session.engine.withBudget(budget, () => session.evaluate(source));
  expect(attempt).toThrow(expect.objectContaining({ constructor: LimitError, limit }));
  expect(`${session.game("g")}`).toBe("{1|0}");
});

const builtins = Object.values(functionsByTopic()).flat();

test("a name means the same with the whole library as without it", () => {
  const { cgtlab, cgsuite, spellings } = wholeLibrary();
  expect([...cgtlab.keys(), ...spellings].filter((name) => name.length === 1)).toEqual([]);
  for (const { name } of builtins) {
    const { parameters, summary } = (spellings.has(name) ? cgsuite : cgtlab).get(name.toLowerCase());
    expect(standardFunction(name), name).toMatchObject({ parameters, summary });
  }
});

test("no two functions share a name, and every example in help runs", () => {
  const names = [...builtins.map(({ name }) => name), ...Object.keys(CGSUITE_NAMES)].map((name) => name.toLowerCase());
  expect(names.filter((name, i) => names.indexOf(name) !== i)).toEqual([]);
  for (const { example } of builtins) if (example) expect.soft(() => run(example), example).not.toThrow();
});

const WORDS =
  `( ) [ ] { } | || , ; . .. := => -> + - * ** / % ^ v : & == < <> 0 1 2/3 *2 x f "a" ' if then else end for in
  from to do yield while def begin ruleset moves return break var not and nim size pass on \n # \\frac ± is as ?`.split(
    / +/,
  );

test.each(["cgtlab", "cgsuite"])("any text in the dialect %s gives a value or an error of ours", (dialect) => {
  const texts = fc.tuple(fc.array(fc.constantFrom(...WORDS), { maxLength: 9 }), fc.constantFrom(" ", ""));
  fc.assert(
    fc.property(texts, ([words, gap]) => {
      try {
        expect(run(words.join(gap), { dialect })).toBeTypeOf("string");
      } catch (error) {
        expect(error).toBeInstanceOf(CgtError);
      }
    }),
    { numRuns: 4000 },
  );
});

test("any function, given any values, gives a value or an error of ours", () => {
  const values = `0 -1 3 1/3 * {1|0} "x." "" [] [1,2] [[1]] {1} {1=>2} (1,2) nim nim(2) domineering(2,2) path(2) true
    Left Nothing (x->x) 1..2 table([[1]]) period(kayles)`.split(/\s+/);
  const calls = fc.tuple(fc.constantFrom(...builtins), fc.array(fc.constantFrom(...values), { maxLength: 3 }));
  fc.assert(
    fc.property(calls, ([{ name }, args]) => {
      try {
        expect(run(`${name}(${args})`)).not.toMatch(/undefined|NaN|\[object/);
      } catch (error) {
        expect(error).toBeInstanceOf(CgtError);
      }
    }),
    { numRuns: 4000 },
  );
});

test("an error in a script gives its line, its column and the call that led there", () => {
  const file = scratch("a.cgt", "def f(n) := 1 / n\ndef g(n) := f(n - 1)\n\ng(2)\ng(1)\n");
  const { status, stdout, stderr } = cgtlab(["run", file]);
  expect([status, stdout]).toEqual([1, "1\n"]);
  expect(stderr).toMatch(/line 1, column 15: division by zero[\s\S]*line 2[\s\S]*line 5/);
});

test("a table keeps text as text in each export", () => {
  const file = scratch("a.cgt", 'table((m, n) -> m, ["<b>&_"], ["=1,2"])');
  expect(cgtlab(["run", file, "--svg", "-"]).stdout).toContain("&lt;b&gt;&amp;_");
  expect(cgtlab(["run", file, "--latex", "-"]).stdout).not.toMatch(/[^\\]_|<b>&/);
  expect(cgtlab(["run", file, "--csv", "-"]).stdout).toMatch(/"'?=1,2"/);
});

test("a ruleset in the language gives the census that the built-in one does, on threads too", () => {
  const file = scratch(
    "frogs.cgt",
    `ruleset frogs(s)
      strip := ".tf"
      moves(p) := [frogs(s.updated(n, ".").updated(n + k * p.sign, s[n])) for n in s.findAll("tf"[p.ordinal]) for k in 1..2
        where s.cell(n + k * p.sign) == "." and (k == 1 or s.cell(n + p.sign) == "ft"[p.ordinal])]
    end`,
  );
  const tally = (...args) => cgtlab(["census", ...args, "6", "--by", "value", "--csv", "-"]).stdout;
  const counts = (text) => text.replaceAll("toadsAndFrogs", "frogs");
  expect(counts(tally("--ruleset", file, "--jobs", "2", "frogs"))).toBe(counts(tally("toadsAndFrogs")));
  expect(tally("toadsAndFrogs").split("\n").length).toBeGreaterThan(20);
});
