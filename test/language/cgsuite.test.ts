import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Budget, InputError, LimitError, Session } from "../../src/api/index.ts";
import { CGSUITE_NAMES, cgsuiteFunctions } from "../../src/language/library/cgsuite.ts";
import { standardFunction } from "../../src/language/library/table.ts";

const theirs = new Session({ dialect: "cgsuite" });
const ours = new Session();
const run = (source, session = theirs) => session.format(session.evaluate(source));
const json = JSON.stringify;
const SEEDED = { seed: 25, numRuns: 150 };

test("a remainder is what is left by the quotient that is rounded towards zero", () => {
  const numerator = fc.oneof(fc.bigInt(-30n, 30n), fc.bigInt(-(2n ** 70n), 2n ** 70n));
  const denominator = fc.constantFrom(1n, 1n, 2n, 3n, 8n);
  const check = (a, b, c, d) => {
    fc.pre(c !== 0n);
    const quotient = (a * d) / (b * c);
    expect(run(`(${a}/${b}) % (${c}/${d})`)).toBe(run(`(${a}/${b}) - (${quotient}) * (${c}/${d})`));
    expect(run(`[(${a}).Div(${c}), (${a}) % (${c})]`)).toBe(`[${a / c},${a % c}]`);
  };
  fc.assert(fc.property(numerator, denominator, numerator, denominator, check), SEEDED);
  expect([run("-8 % 5"), run("-8 % 5", ours)]).toEqual(["-3", "2"]);
});

test.each([
  [["0", "1/2", "*", "^", "v*", "+-1", "{3|2}", "on", "over", "dud", "1 & 0"]],
  [["-inf", "-2^70", "1/3", "1/2", "inf"]],
  [['""', '"B"', '"a"', '"ab"']],
  [["(1,2)", "(2,1)", "(2,2)"]],
  [["OutcomeClass.L", "OutcomeClass.N", "OutcomeClass.P", "OutcomeClass.R"]],
])("<=> says which of <= and >= hold among %j", (values) => {
  const signs = { "[true,true]": "0", "[true,false]": "-1", "[false,true]": "1", "[false,false]": "*" };
  for (const a of values)
    for (const b of values)
      expect(run(`(${a}) <=> (${b})`), `${a} <=> ${b}`).toBe(signs[run(`[(${a}) <= (${b}), (${a}) >= (${b})]`)]);
});

const GRID = 'Grid.Parse("x.o|.Ox", ".xo")';
const STRIP = 'Strip.Parse("xx.o.", ".xo")';

test.each([
  ["[5, 9, 2].SortedWith((a, b) -> b <=> a)", "[9,5,2]"],
  [GRID, "Grid([[1,0,2],[0,2,1]])"],
  [`g := ${GRID}; [g[(1,3)], g[2,3], g[(1,4)], g[(0,1)], g.RowCount, g.ColCount]`, "[2,1,Nothing,Nothing,2,3]"],
  [`[${GRID}.IsInBounds(c) for c in [(2,3), (3,2), (2,0)]]`, "[true,false,false]"],
  [`${GRID} FindAll 2`, "[(1,3),(2,2)]"],
  [`g := ${GRID}; [g Updated {(1,1) => -128, (2,1) => 127}, g[1,1]]`, "[Grid([[-128,0,2],[127,2,1]]),1]"],
  [`${GRID}.Updated((1,1) + Coordinates.South, 1).ToString("-ab")`, "a-b|aba"],
  [`[${GRID}.Subgrid((1,2), (2,3)), ${GRID}.Subgrid((9,9), (1,1))]`, "[Grid([[0,2],[2,1]]),Grid([])]"],
  ['[Grid.Empty(0, 5), Grid.Parse("", "."), Grid.Parse(".|.|", ".")]', "[Grid([]),Grid([[]]),Grid([[0],[0]])]"],
  ["Grid([[0,0],[0,1]]).Decomposition(0)", "[Grid([[0,0],[0,1]])]"],
  [`s := ${STRIP}; [s[4], s[0], s[6], s.Length, s FindAll 0]`, "[2,Nothing,Nothing,5,[3,5]]"],
  [`${STRIP}.Decomposition(0)`, "[Strip([1,1]),Strip([2])]"],
  ["Strip([0,3,0]).Decomposition(0)", "[Strip([3])]"],
  [`[${STRIP}.Substrip(2, 4), ${STRIP}.Substrip(8, 1)]`, "[Strip([1,0,2]),Strip([])]"],
  [`${STRIP}.UpdatedRange(4, 9, 7).Updated(1, 0)`, "Strip([0,1,0,7,7])"],
  ["{Grid.Empty(1,2), Grid.Empty(2,1), Grid([[0,0]]), Strip.Empty(2)}.Size", "3"],
  ['[Grid.Empty(1,2) == Grid.Parse("..", "."), Grid.Empty(1,2) == Strip.Empty(2)]', "[true,false]"],
  ["{Strip([1]) => 4}.Updated(Strip([2]), 5)[Strip.Empty(1).Updated(1, 2)]", "5"],
  ["[1, 2].Updated(2, Strip([1]))", "[1,Strip([1])]"],
  [`[${GRID} is Grid, ${GRID} is Strip, Symmetry.Flip[2] is Symmetry]`, "[true,false,true]"],
  [`game.grid.Amazons(${GRID}.Updated((1,2), 3)).GridString`, "x#o|.ox"],
  [`game.grid.Kings(${GRID}).grid`, "Grid([[1,0,2],[0,2,1]])"],
  [`[p.strip for p in game.strip.ToadsAndFrogs(${STRIP}).Options(Left)]`, "[Strip([1,0,1,2,0])]"],
  ["game.grid.Domineering(Grid.Empty(2,2).Updated((1,2), 1)).CanonicalForm", "*"],
  ['game.strip.TopplingDominoes("..lr.").CanonicalForm', "*"],
  ["Symmetry.Rotational", "[Identity,Inversion,ClockwiseRotation,AnticlockwiseRotation]"],
])("%s gives %s", (source, expected) => expect(run(source)).toBe(expected));

test.each([
  ["[1] <=> [2]", "cannot be compared"],
  ["7 % 0", "division by zero"],
  ["Grid.Empty(101, 100)", "at most 10,000 cells"],
  ["Strip.Empty(2^40)", "at most 10,000 cells"],
  ['Strip.Parse(10001 * ".", ".")', "at most 10,000 cells"],
  ['Grid.Parse("..|.", ".")', "row 2 has 1 cell, but row 1 has 2"],
  ['Grid.Parse("..|.q", ".x")', 'row 2, column 2 holds "q"'],
  [`${GRID}[2]`, "the index of a Grid is a coordinate"],
  [`${STRIP}[1,2]`, "the index of a Strip is an integer"],
  [`${GRID}.Updated((3,1), 0)`, "(3, 1) is out of bounds in a 2×3 Grid"],
  [`${GRID}.Subgrid((1,2), (1,4))`, "(1, 4) is out of bounds"],
  [`${STRIP}.Substrip(0, 2)`, "0 is out of bounds in a Strip of length 5"],
  [`${STRIP}.Updated(1, 128)`, "from -128 to 127, not 128"],
  [`${GRID}.Length`, "a Strip is needed here"],
  [`${GRID}.Decomposition`, "which entry divides"],
  [`game.grid.Domineering(${GRID})`, 'holds 2, for which ".#" has no character'],
  [`game.heap.Nim(${STRIP})`, "a ruleset that has a board"],
  ['game.grid.Clobber("xo").strip', "has a Grid, and no Strip"],
  ['(-game.grid.Clobber("xo")).grid', "the negative of a position"],
  ['game.strip.TopplingDominoes("l.r")', "fall across a gap"],
  ["Grid.Zeros(2, 2)", "one of Empty, Parse"],
])("%s is refused", (source, cause) => {
  expect(() => run(source)).toThrow(InputError);
  expect(() => run(source)).toThrow(cause);
});

describe("a Grid agrees with a list of lists", () => {
  const matrices = fc
    .tuple(fc.integer({ min: 1, max: 4 }), fc.integer({ min: 1, max: 5 }))
    .map((sizes) => sizes.map((n) => ({ minLength: n, maxLength: n })))
    .chain(([rows, columns]) => fc.array(fc.array(fc.constantFrom(0, 0, 1, -2), columns), rows));
  const grid = (rows) => `Grid(${json(rows)})`;
  const upended = (rows) => rows.toReversed();
  const mirrored = (rows) => rows.map((row) => row.toReversed());
  const transposed = (rows) => rows[0].map((_, c) => rows.map((row) => row[c]));
  const IMAGES = {
    Identity: (rows) => rows,
    Inversion: (rows) => upended(mirrored(rows)),
    HorizontalFlip: upended,
    VerticalFlip: mirrored,
    Transpose: transposed,
    AntiTranspose: (rows) => upended(mirrored(transposed(rows))),
    ClockwiseRotation: (rows) => upended(transposed(rows)),
    AnticlockwiseRotation: (rows) => mirrored(transposed(rows)),
  };

  test("in its images", () => {
    const check = (rows, [name, image]) => {
      expect(run(`${grid(rows)}.Permuted(Symmetry.${name})`)).toBe(grid(image(rows)));
    };
    fc.assert(fc.property(matrices, fc.constantFrom(...Object.entries(IMAGES)), check), SEEDED);
  });

  test("and all its images have one invariant, which is among them", () => {
    const check = (rows, group) => {
      const images = `images := {${grid(rows)}.Permuted(s) for s in Symmetry.${group}}`;
      const found = `found := {g SymmetryInvariant Symmetry.${group} for g in images}`;
      expect(run(`${images}; ${found}; [found.Size, images Contains found.Head]`)).toBe("[1,true]");
    };
    fc.assert(fc.property(matrices, fc.constantFrom("Flip", "Rotational", "EightWay"), check), SEEDED);
  });

  test("in its regions", () => {
    const steps = fc.array(fc.tuple(fc.integer({ min: -1, max: 2 }), fc.integer({ min: -2, max: 1 })), {
      maxLength: 3,
    });
    const check = (rows, directions) => {
      const cells = rows.flatMap((row, r) => row.flatMap((entry, c) => (entry === 0 ? [] : [{ r, c }])));
      const leads = (a, b) => directions.some(([r, c]) => a.r + r === b.r && a.c + c === b.c);
      const labels = cells.map((_, i) => i);
      for (const _ of cells)
        for (const [i, a] of cells.entries())
          for (const [k, b] of cells.entries())
            if (leads(a, b) || leads(b, a)) labels[i] = Math.min(labels[i], labels[k]);
      const regions = [...new Set(labels)].map((label) => {
        const own = cells.filter((_, i) => labels[i] === label);
        const spans = (axis, n) => own.some((cell) => cell[axis] <= n) && own.some((cell) => cell[axis] >= n);
        return rows
          .map((row, r) => row.map((entry, c) => (own.some((cell) => cell.r === r && cell.c === c) ? entry : 0)))
          .map((row) => row.filter((_, c) => spans("c", c)))
          .filter((_, r) => spans("r", r));
      });
      const found = run(`${grid(rows)}.Decomposition(0, directions => [${directions.map((step) => `(${step})`)}])`);
      expect(found).toBe(`[${(regions.length === 1 ? [rows] : regions).map(grid)}]`);
    };
    fc.assert(fc.property(matrices, steps, check), SEEDED);
  });
});

test("a recursion on Grids finds the values of Domineering", () => {
  run(`def after(g, d) := [g Updated {c => 1, c + d => 1} for c in g FindAll 0 where g[c + d] == 0];
    def worth(g) := {after(g, Coordinates.South).Apply(worth) | after(g, Coordinates.East).Apply(worth)}`);
  expect(run("[worth(Grid.Empty(2, n)) for n from 1 to 4]")).toBe("[1,+-1,{2|-1/2},Miny(2)]");
});

test("a position may hold a Strip, and reads back as it is printed", () => {
  run("ruleset erase(s, turn)\n  moves := [erase(s.updated(i, 0), turn) for i in s.findAll(1)]\nend", ours);
  const printed = run("[erase(Strip([1, 0, 1, 1]), Symmetry.Inversion)]", ours);
  expect(printed).toBe("[erase(Strip([1, 0, 1, 1]), Symmetry.Inversion)]");
  expect(run(`${printed}[1].nimValue`, ours)).toBe("1");
});

test("work on arrays is charged to the budget", () => {
  const session = new Session({ dialect: "cgsuite" });
  session.evaluate("g := Grid.Empty(100, 100); steps := [(0, n) for n from 1 to 1000]");
  const source = "g.Decomposition(1, steps)";
  let polls = 0;
  const budget = new Budget({ cancelled: () => ++polls > 5 });
  expect(() => session.engine.withBudget(budget, () => session.evaluate(source))).toThrow(LimitError);
});

test.each([
  ['grid("..|.#")', "..|.#"],
  ['Domineering(Grid("..|.#"))', "*"],
  ['toadsAndFrogs(Strip("t.f"))', "*"],
  ["gridEmpty(2, 3)", "[2, 3]"],
  ["[domineering(gridEmpty(1, 2)), fission(gridEmpty(1, 2))]", '[domineering(".."), fission("..")]'],
  ["game.grid.Domineering(Grid.Empty(4,5))", "1"],
  ['topplingDominoes("l.r")', "0"],
])("in our dialect, %s gives %s", (source, expected) => expect(run(source, ours)).toBe(expected));

test("CGSuite's names are known in any letter case in its dialect, and in ours as it spells them", () => {
  for (const name of [...Object.keys(CGSUITE_NAMES), ...cgsuiteFunctions().map((builtin) => builtin.name)]) {
    const builtin = standardFunction(name);
    expect(builtin, name).toBeDefined();
    expect(standardFunction(name.toUpperCase(), "cgsuite"), name).toBe(builtin);
    if (name !== "<=>") expect(standardFunction(name.toLowerCase()), name).toBeUndefined();
    if (builtin.example && !(name in CGSUITE_NAMES)) expect(() => run(builtin.example), name).not.toThrow();
  }
});
