import fc from "fast-check";
import { expect, test } from "vitest";
import { Budget, CgtError, Engine, game, InputError, Session } from "../../src/api/index.ts";
import { formatValue } from "../../src/language/values/format.ts";
import { allSmall, expressions } from "../support/arbitrary.ts";

const engine = new Engine();
const read = (source) => game(source, engine);
const shown = (source) => formatValue(new Session({ engine }).evaluate(source), engine);

function failure(source) {
  try {
    return shown(source);
  } catch (error) {
    return error;
  }
}

test("what is printed reads back equal, in every style", () => {
  const sources = fc.oneof(
    expressions(3),
    allSmall(3),
    expressions(2).map((g) => `+-(${g})`),
    fc.tuple(expressions(1), expressions(1)).map(([g, h]) => `${g} + Tiny(${h}) + ^<2>`),
    fc.tuple(expressions(0), expressions(1)).map(([x, g]) => `${x} + Miny(${g})`),
  );
  fc.assert(
    fc.property(sources.map(read), fc.constantFrom("text", "unicode", "latex"), (g, style) => {
      expect(read(g.format({ style }))).toBe(g);
    }),
    { numRuns: 600 },
  );
});

test("uptimal units print by name, with any number and nimber", () => {
  for (const number of ["", "-3/4"]) {
    for (const unit of ["^<2>", "v<3>", "^<12>", "^[2]", "v[4]"]) {
      for (const star of ["", "*", "*2", "*3", "*6"]) {
        const g = read(number + unit + star);
        expect(`${g}`).toBe(number + unit + star);
        for (const style of ["unicode", "latex"]) expect(read(g.format({ style }))).toBe(g);
      }
    }
  }
});

test("printing does not depend on the order in which games were made", () => {
  fc.assert(
    fc.property(expressions(3), (source) => {
      expect(`${game(source, new Engine())}`).toBe(`${read(source)}`);
    }),
  );
});

test.each([
  ["{4|{0|-12}}", "{4||0|-12}"],
  ["{9|{8|{7|{6|{5|4}}}}}", "{9|{8||||7|||6||5|4}}"],
  ["1/2^*2", "1/2^*2"],
  ["-1^ - ^", "-1"],
  ["5 - 1^", "4v"],
  ["3+-1", "{4|2}"],
  ["3 + -1", "2"],
  ["-^5", "v5"],
  ["-{4|1}.LeftStop", "-4"],
  ["1*2", "1*2"],
  ["2Tiny(2)", "2Tiny(2)"],
  ["{1*|-1*}", "+-(1*)"],
  ["+-{2,+-2}", "+-{2,+-2}"],
  ["+-{3|2}", "+-{3|2}"],
  ["^.Pow(2) + ^", "^[2]"],
  ["^^^", "^3"],
  ["{1 + 1, 0 | * + *}", "{2|0}"],
  ["{leftOptions(*2) | 0}", "^*"],
  ["6/8 + 0.25 + .5", "3/2"],
  ["-1 1/2", "-3/2"],
  ["1½ − ⋆", "3/2*"],
  ["\ufeff↑∗ + ⇓\r", "v*"],
  ["Domineering(“..|..”)", "+-1"],
  ["$\\left\\{ 4 \\mid\\mid 0 \\mid -\\frac{3}{2}\\uparrow \\right\\}$", "{4||0|-3/2^}"],
  ["\\uparrow^2 + \\pm 1 - \\pm 1", "^<2>"],
  ["game.grid.Domineering(Grid.Empty(2,3)).CanonicalForm", "{2|-1/2}"],
  ["g := {3|1}; g.MEAN + mean(g) # twice", "4"],
  ["* <> 0 and * <| 0 and * |> 0 and not * <= 0", "true"],
  ["^ < 0 or ^ != ^", "false"],
  ['outcome(^*) == "N"', "true"],
  ["uptimalExpansion(1/2 + * + ^^ - ^<3>)", "1/2*.201-"],
  ["leftOptions(domineering(2, 1))", '[domineering("#|#")]'],
])("%s is %s", (source, expected) => {
  expect(shown(source)).toBe(expected);
});

test.each([
  ["{1|0|-1}", 5, "{1||0|-1}"],
  ["{1|0", 5, "needs a }"],
  ["1|0", 2, "inside braces"],
  ["{1|0} junk", 7, "{1|0} + junk"],
  ["{1/3|0}", 2, "power of two"],
  ["2 + 1/0", 5, "division by zero"],
  ["3 * ^", 3, "times(3, ^)"],
  ["2 ^ 10", 3, "2 ** 10"],
  ["2 3", 3, "operator"],
  ["1 = 1", 3, "=="],
  ["* := 1", 1, "cannot name a variable"],
  ["↑ + temprature(*)", 5, "did you mean temperature?"],
  ["cool(*)", 1, "cool(G, t) was given 1 argument"],
  ["cool(*, ^)", 1, "by a number"],
  ["times(^, *)", 7, "a number is needed"],
  ['1 + "a"', 5, "a game is needed"],
  ["atomicWeight(1)", 14, "not infinitesimal"],
  ['domineering("..|.")', 1, "row 2 has 1 cell"],
  ['domineering(".q")', 1, "row 1, column 2"],
  ["domineering(1000, 1000)", 1, "at most 10,000 cells"],
  ['"😀" + \\alpha', 7, "\\alpha"],
  ['grid("..', 6, "never closed"],
  ["", 1, "ends too soon"],
])("%s is refused at column %i", (source, column, hint) => {
  const error = failure(source);
  expect(error).toBeInstanceOf(InputError);
  expect([error.place.column, error.message]).toEqual([column, expect.stringContaining(hint)]);
});

test.each([
  ["braces", (n) => `${"{".repeat(n)}0${"|}".repeat(n)}`],
  ["brackets", (n) => `${"(".repeat(n)}0${")".repeat(n)}`],
  ["calls", (n) => `${"mean(".repeat(n)}0${")".repeat(n)}`],
  ["methods", (n) => `0${".Mean".repeat(n)}`],
  ["minus signs", (n) => `${"- ".repeat(n)}*`],
  ["switches", (n) => `${"+-".repeat(n)}0`],
  ["ordinal sums", (n) => `0${":1".repeat(n)}`],
])("%s nest 390 deep, and are refused at 10,000", (_, nested) => {
  expect(failure(nested(390))).toBeTypeOf("string");
  expect(failure(nested(10000)).message).toMatch(/nested more than/);
});

test("a long sum is not deep", () => {
  expect(shown(Array(20000).fill("{1|0}").join("+"))).toBe("10000");
});

test("a value too long or too deep to read back is summarised", () => {
  let deep = engine.zero;
  for (let i = 1; i < 5000; i++) deep = engine.form([i], [deep]);
  expect(`${deep}`).toMatch(/^<a game made of [\d,]+ forms, with stops 4999 and 4998, born on day 5000>$/);
  expect(read("{4||0|-12}").describe({ maxLength: 5 })).toMatch(/^<a game/);
});

test("any text gives a value or an error with a column inside it", () => {
  const pieces = '{ } | || , ( ) [ ] + - +- * ^ v 0 1 2 / . : := ; == < > " \\ $ ½ ² g mean Tiny cool game grid not';
  const soup = fc.array(fc.constantFrom(" ", ...pieces.split(" ")), { maxLength: 12 }).map((each) => each.join(""));
  fc.assert(
    fc.property(fc.oneof(soup, soup, fc.string({ unit: "binary" })), (source) => {
      const result = engine.withBudget(new Budget({ seconds: 5 }), () => failure(source));
      if (typeof result === "string") return;
      expect(result).toBeInstanceOf(CgtError);
      if (result instanceof InputError) expect(result.place.column).toBeLessThanOrEqual([...source].length + 1);
    }),
    { numRuns: 4000 },
  );
});
