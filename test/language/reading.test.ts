import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Budget, InputError, Session } from "../../src/api/index.ts";
import { statementsOf } from "../../src/cli/batch.ts";
import { parse } from "../../src/language/syntax/parse.ts";
import { readStatements } from "../../web/worker/reading.ts";
import { expressions } from "../support/arbitrary.ts";

const session = new Session();
session.evaluate("k := 3; n := 2; xs := [5, 6]; g := {1|0}");
const shown = (source, within = session) => within.format(within.evaluate(source));
const alone = (source) => shown(source, new Session());
const STYLES = ["text", "unicode", "latex"];

function refusal(read) {
  try {
    read();
  } catch (error) {
    if (error instanceof InputError) return error.message;
    throw error;
  }
  return "it was not refused";
}

/** A tree without its places. */
const shape = (source, options) =>
  JSON.stringify(parse(source, options).statements, (key, value) => {
    if (key === "line" || key === "column" || key === "text") return undefined;
    return typeof value === "bigint" ? `${value}` : value instanceof Map ? [...value] : value;
  });

describe("a star or a caret", () => {
  test.each([
    ["k*2", "6"],
    ["k^2", "9"],
    ["k^n", "9"],
    ["2^k", "8"],
    ["2^{k - 1}", "4"],
    ["-3/2^k", "-3/8"],
    ["-k^2", "-9"],
    ["k*2+1", "7"],
    ["k^2*3", "27"],
    ["k^2/9", "1"],
    ["k*2^3", "24"],
    ["k/2*4", "6"],
    ["k*2.5", "15/2"],
    ["k*-1", "-3"],
    ["k^-1", "1/3"],
    ["n * -1", "-2"],
    ["2 * -1", "-2"],
    ["k*^", "^3"],
    ["xs.size*2", "4"],
    ["xs[1]*3", "15"],
    ["(n + 1)*2", "6"],
    ["max(n, k)^2", "9"],
    ["if true then 2 else 3 end*2", "4"],
    ["k/½", "6"],
    ["¾**2", "9/16"],
    ["g*", "{1*|*}"],
    ["g^", "{1^|^}"],
    ["g^*2", "{1^*2|^*2}"],
    ["g* - 1", "{*|-1*}"],
    ["g↓", "{1v|v}"],
    ["{4|0}∗2", "{4*2|*2}"],
    ["+-(1*)*", "+-1"],
    ["1*+-1*", "{2|0}"],
    ["^<2>*3", "^<2>*3"],
    ["1over*", "1over"],
    ["1^ - 1/2^*", "1/2*"],
    ["*k", "*3"],
    ["10^6", "10^6"],
    ["[{2*3|0} for i in 1..1]", "[{2*3|0}]"],
    ["[2^* for i in 1..1]", "[2^*]"],
    ["[10↑6 for i in 1..1]", "[10^6]"],
    ["(x -> y -> x + y)(1)(2)", "3"],
  ])("%s is %s", (source, value) => {
    expect(shown(source)).toBe(value);
  });

  test.each([
    ["k *2", "k * 2", "k + *2"],
    ["k ^2", "k ** 2", "k + ^2"],
    ["k * - 1", "k * -1", "k + * - 1"],
    ["2*-1", "2 * -1", "2 + * - 1"],
    ["g*+-1", "g * +-1", "g + * +-1"],
    ["g∗2", "g * 2", "g + ∗2"],
    ["2n", "2 * n", "2 + n"],
    ["1/2n", "1/2 * n", "1/2 + n"],
    ["2(n+1)", "2 * (n+1)", "2 + (n+1)"],
    ["(1)(2)", "(1) * (2)", "(1) + (2)"],
    ["{4|0} (2)", "{4|0} * (2)", "{4|0} + (2)"],
    ["2{1|0}", "2 * {1|0}", "2 + {1|0}"],
    ["g k", "g * k", "g + k"],
    ["^k", "^ * k", "^ + k"],
    ["^*k", "^ * k", "^ + *k"],
    ["*2*3", "*2 * 3", "*2 + *3"],
    ["+-2*k", "+-2 * k", "+-2 + *k"],
    ["{4|0}*2", "{4|0} * 2", "{4|0} + *2"],
    ["3 * ^", "times(3, ^)", "3 + * + ^"],
    ["2*3*k", "2 * 3", "(2 + *3)"],
    ["k * 2^3", "2 ** 3", "(2 + ^3)"],
    ["x -> 10^6", "10 ** 6", "10 + ^6"],
    ["def f(x) := {2*3, 0}", "2 * 3", "2 + *3"],
    ["ruleset r(x) moves := [2^3*2] end", "2 ** 3 * 2", "2 + ^3*2"],
    ["while k < 10^2 do 0 end", "10 ** 2", "10 + ^2"],
    ["[1/2*2 for i in xs]", "1/2 * 2", "1/2 + *2"],
    ["max(0, 2*3 for i in xs)", "2 * 3", "2 + *3"],
    ["{[2*3 for i in xs] | 0}", "2 * 3", "2 + *3"],
  ])("%s is refused, with %s and %s offered", (source, arithmetic, sum) => {
    const [, ...offered] = /write (.*) for the \w+, or (.*) for the sum/.exec(refusal(() => parse(source)));
    expect(offered).toEqual([arithmetic, sum]);
    expect(parse(arithmetic).statements[0].kind).toMatch(/binary|call/);
    expect(parse(sum).statements[0].kind).toBe("sum");
  });

  test("arithmetic in a function, however it is spaced, has its usual value or is refused", () => {
    const gap = fc.constantFrom("", "", "", " ");
    const operand = fc.constantFrom("k", "n", "2", "3", "-1", "-n", "(n)", "xs[1]", "xs.size");
    const step = fc.tuple(gap, fc.constantFrom("+", "-", "*", "*", "^", "/"), gap, operand);
    let read = 0;
    fc.assert(
      fc.property(operand, fc.array(step, { minLength: 1, maxLength: 3 }), (first, steps) => {
        const source = first + steps.flat().join("");
        const powers = steps.filter(([, operator]) => operator === "^").length;
        fc.pre(!source.includes("+-") && powers < 2);
        const usual = first + steps.map(([, operator, , x]) => ` ${operator.replace("^", "**")} ${x}`).join("");
        // With every number in brackets, none can be taken for part of a game or of a fraction.
        const bracketed = usual.replace(/(?<!\[)\d/g, "($&)");
        if (/could be|unclear|to divide|to raise/.test(refusal(() => parse(`() -> ${source}`)))) return;
        read++;
        expect(shown(`(() -> ${source})()`), source).toBe(shown(bracketed));
      }),
      { numRuns: 3000 },
    );
    expect(read).toBeGreaterThan(1000);
  });
});

describe("what is printed reads back, in every style", () => {
  const readsBack = (sources) =>
    fc.assert(
      fc.property(sources, fc.constantFrom(...STYLES), (source, style) => {
        const value = session.evaluate(source);
        const printed = session.format(value, { style });
        expect(shown(printed), printed).toBe(session.format(value));
      }),
      { numRuns: 400 },
    );
  const numbers = fc.constantFrom("0", "1", "-2", "3/4", "-1/2");
  const stars = fc.constantFrom("0", "*", "*2", "*3");
  const sum = (...terms) => fc.tuple(...terms).map((each) => each.join(" + "));
  const inForms = (games) =>
    fc.oneof(
      games,
      games.map((g) => `+-(${g})`),
      fc.tuple(games, games).map(([g, h]) => `{${g}|${h}}`),
    );

  test("short values", () => {
    const small = fc.constantFrom(..."0 ^ vv ^3 v5 ^<2> v<3> ^[2] v[3] Tiny(2) Miny({2|1}) Tiny(1/2*)".split(" "));
    readsBack(inForms(fc.oneof(sum(numbers, small, stars), expressions(2))));
  });

  test("loopy values", () => {
    const loopy = "on off over under upon dud ^<on> v[on] Tiny(on) Miny(over) +-on a{1||a|0} a{0|b{a|1}} {0|pass,1}";
    readsBack(inForms(sum(numbers, fc.constantFrom(...loopy.split(" ")), fc.constantFrom("0", "*"))));
  });

  test("misère values", () => {
    const heaps = fc.array(fc.oneof(fc.nat(5), fc.array(fc.nat(4), { maxLength: 2 })), { minLength: 1, maxLength: 3 });
    const games = heaps.map((each) => `*${JSON.stringify(each)}`);
    readsBack(fc.oneof(games, sum(games, games)));
  });

  test.each(['domineering("..|.#")', "nim(3, 5)", 'snort("L-R")', "cutcake(2, 3)", "subtraction([1, 3], 5)"])(
    "the moves of %s",
    (position) => {
      for (const style of STYLES) {
        const moves = session.evaluate(`leftOptions(${position})`);
        expect(shown(session.format(moves, { style }))).toBe(session.format(moves));
      }
    },
  );
});

describe("v", () => {
  test.each([
    ["sum([v*2 for v in 1..3])", "12"],
    ["[v for v in [v, ^]]", "[v, ^]"],
    ["[v, [v for v in 1..1], v]", "[v, [1], v]"],
    ["[for v in 1..2 yield v end, v]", "[[1, 2], v]"],
    ["[if v > 1 then for i in 1..v yield i end else v end for v in 1..2]", "[1, [1, 2]]"],
    ["{v => v1 for (v, v1) in [(1, 2)]}", "{1 => 2}"],
    ["[vv + i for i in 1..2 for vv := i]", "[2, 4]"],
    ["[v[1] for v in [[7]]]", "[7]"],
    ["[v<2 for v in 1..2]", "[true, false]"],
    ["def f(v1, v2 ? v1) := v1 + v2; [f(1), v1, v2]", "[2, v, vv]"],
    ["def v(n) := if n == 0 then 0 else v(n - 1) + 2 end; v(2)", "4"],
    ["def f() := v + 1; v := 2; f()", "3"],
    ["def f() begin v := 2; v end; [f(), v]", "[2, v]"],
    ["begin var v := 2; v end + v", "2v"],
    ["ruleset r(v) moves(v1) := [r(i) for i in 0..v - 1 where v1 == v1] end; r(2) + v", "v*2"],
    ["g := v; v := 1; g + v", "1v"],
    ["v := 1; v + ↓ + \\downarrow + ⇓ + ↓<2> - ↓²", "1v4"],
  ])("%s is %s", (source, value) => {
    expect(alone(source)).toBe(value);
  });

  test("is a name where the session has it", () => {
    const own = new Session();
    own.evaluate("v := 4");
    expect([shown("v*2", own), shown("vv*2", own)]).toEqual(["8", "vv*2"]);
  });

  test.each([
    ["v -> 2v", "2 * v"],
    ["v -> v<2>", "↓<2>"],
    ["for i in 1..2 do print(v); v := i end", "was read as a down"],
    ["over := 1; 2over", "2 * over"],
  ])("%s is refused", (source, message) => {
    expect(refusal(() => parse(source))).toContain(message);
  });

  test("comprehensions inside comprehensions cost work in proportion to the text", () => {
    const work = (depth) => {
      const budget = new Budget();
      let ticks = 0;
      budget.tick = () => ticks++;
      parse(`${"[".repeat(depth)}v${" for v in xs]".repeat(depth)}`, { budget });
      return ticks;
    };
    expect(work(300)).toBeLessThan(11 * work(30));
  });
});

test("a reserved word is no name, but may name an argument or a method", () => {
  const words = "if then elseif else end for from to by in while where do yield begin def remember ruleset var return";
  for (const word of `${words} break continue and or not`.split(" ")) {
    for (const use of [
      "@ := 1",
      "def f(@) := 1",
      "def @(x) := 1",
      "(x, @) -> 1",
      "@ -> 1",
      "[1 for @ in xs]",
      "f(@, 1)",
    ]) {
      const source = use.replace("@", word);
      expect(
        refusal(() => parse(source)),
        source,
      ).toMatch(/reserved word.*rename it/);
    }
    expect(parse(`x.${word}(${word} => v for v in xs)`).statements[0]).toMatchObject({
      name: word,
      names: [word],
      args: [{ name: "x" }, { bodies: [{ kind: "name" }] }],
    });
  }
  expect(alone('first := 1; last := 2; step := 3; [first + last + step, is(*, "Nimber"), * is Nimber]')).toBe(
    "[6, true, true]",
  );
});

test("two slashes open a comment only where a statement could begin", () => {
  expect(alone("// it's one\n  // ↑\n1; // it's two")).toBe("1");
  expect(refusal(() => parse("1 + 2*n // f(2)"))).toMatch(/div\(2\*n, f\(2\)\).*# for a comment/);
  expect(refusal(() => parse("[1, // it's one\n2]"))).toMatch(/Write # for a comment/);
});

describe("a line that begins with a sign", () => {
  const inScript = (source) => parse(source, { script: true }).statements.length;
  const inCell = (source) => [...readStatements(new Session(), source)].length;
  async function inBatch(source) {
    const found = [];
    for await (const each of statementsOf(source.split("\n"))) found.push(each.source);
    return found;
  }

  test.each([
    "def f(n) := n\n+ 1",
    "1\n+2",
    "1;\n+ 2",
    "+ 2",
    "1\n# why\n- 2",
    "1\n− 2",
    "def f(n) := n\n-1",
    "x := 5\n-y",
    "v := 1\nx := v*v\n-1",
  ])("%j is refused in a script, a cell and a batch", async (source) => {
    for (const read of [inScript, inCell]) expect(refusal(() => read(source))).toMatch(/a line that begins with/);
    expect((await inBatch(source)).at(-1).message).toMatch(/a line that begins with/);
  });

  test.each([
    "1\n-1\n-1/2^",
    "1\n+-1\n+_2\n-_2",
    "1\n-\\frac{1}{2}\n−½",
    "g := 1\n-g",
    "x := 5;\n- 1",
    "- 1\n*2\n1*\n^",
  ])("%j is a statement on each line in all three", async (source) => {
    const lines = source.split("\n");
    expect([inScript(source), inCell(source), await inBatch(source)]).toEqual([lines.length, lines.length, lines]);
  });

  test.each(["x := 1\n  + 2", "x := 1\n  - 2", "x := k *\n2", "x := 2 *\n  3"])("%j is one statement", (source) => {
    expect([inScript(source), inCell(source)]).toEqual([1, 1]);
  });

  test("is refused if it is indented in a batch, or would discard a value in a block", async () => {
    expect((await inBatch("x := 1\n  + 2"))[1].message).toMatch(/join the two lines/);
    expect(refusal(() => inScript("def f(a, b) begin\n  a\n  -b\nend"))).toMatch(/a line that begins with -/);
    expect(inScript("def f(a) begin\n  if a > 0 then return a end\n  -a\nend")).toBe(1);
  });

  test("a batch keeps the lines of a refused loop together", async () => {
    const loop = "for i in 1..10^2 do\n  x := i\nend";
    expect(await inBatch(`${loop}\n1`)).toEqual([loop, "1"]);
  });
});

test.each([
  ["a + 1 <=> b Max c", "(a + 1) <=> (b Max c)"],
  ["0 == a <=> b", "0 == (a <=> b)"],
  ["a <=> b == 0", "a <=> (b == 0)"],
  ["not a <=> b is Integer", "not ((a <=> b) is Integer)"],
  ["ruleset := 2; ruleset*3", "ruleset := 2; (ruleset) * 3"],
])("in CGSuite's dialect, %s is %s", (source, bracketed) => {
  expect(shape(source, { dialect: "cgsuite" })).toBe(shape(bracketed, { dialect: "cgsuite" }));
});

test("in CGSuite's dialect, <=> calls a built-in function", () => {
  const [node] = parse("a <=> b", { dialect: "cgsuite" }).statements;
  expect(node).toMatchObject({ kind: "call", by: "builtin", name: "<=>", args: [{ name: "a" }, { name: "b" }] });
});

test.each([
  ["(j, k) -> k != j", "(j, k) -> k != j"],
  ['x -> y ->  # why\n  [x*2, "#",\n y]', 'x -> y -> [x*2, "#", y]'],
  ["v -> begin\n  a := v; // why\n  b := ↓\n  -b\nend", "v -> begin a := v; b := ↓; -b end"],
])("the function %j has a text of one line, which reads the same", (source, text) => {
  expect(parse(`f(${source}, 1)`).statements[0].args[0].text).toBe(text);
  expect(shape(text)).toBe(shape(source));
});
