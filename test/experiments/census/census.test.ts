import fc from "fast-check";
import { expect, test } from "vitest";
import { censusJson, runCensus } from "../../../src/api/census.ts";
import { Budget } from "../../../src/base/budget.ts";
import { CgtError, LimitError } from "../../../src/base/errors.ts";
import { labelOf } from "../../../src/experiments/census/label.ts";
import { parseSize } from "../../../src/experiments/census/spec.ts";
import { game, Session } from "../../../src/language/session.ts";
import { formatValue } from "../../../src/language/values/format.ts";
import { RULESETS } from "../../../src/rulesets/catalogue.ts";
import { domineering } from "../../../src/rulesets/domineering/ruleset.ts";
import { Engine } from "../../../src/short/engine.ts";
import { Position } from "../../../src/short/position.ts";

const json = async (settings, context = {}) =>
  JSON.parse(JSON.stringify(censusJson(await runCensus(settings, context))));

const MOVES = {
  mirror: (rows) => rows.map((row) => [...row].reverse().join("")),
  flip: (rows) => rows.toReversed(),
  transpose: (rows) => [...rows[0]].map((_, c) => rows.map((row) => row[c]).join("")),
};

function classOf(rows, symmetries) {
  const found = new Set([rows.join("|")]);
  for (const each of found) for (const name of symmetries) found.add(MOVES[name](each.split("|")).join("|"));
  return found;
}

function isConnected(rows, { wall, shape }) {
  const open = rows.flatMap((row, r) => [...row].flatMap((cell, c) => (cell === wall ? [] : [[r, c]])));
  const near = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]) < (shape === "queen" ? 1.5 : 1.1);
  const reached = new Set(open.slice(0, 1));
  for (const cell of reached) for (const other of open) if (near(cell, other)) reached.add(other);
  return open.length > 0 && reached.size === open.length;
}

/** Every board in the census's order: by area, and then counting upwards with the first cell as the least digit. */
function* allBoards({ rows, columns, upTo }, cells) {
  const sizes = [];
  for (let r = upTo ? 1 : rows; r <= rows; r++) for (let c = upTo ? 1 : columns; c <= columns; c++) sizes.push([r, c]);
  for (const [r, c] of sizes.sort((a, b) => a[0] * a[1] - b[0] * b[1])) {
    let texts = [""];
    for (let i = 0; i < r * c; i++) texts = cells.flatMap((cell) => texts.map((text) => text + cell));
    for (const text of texts) yield Array.from({ length: r }, (_, i) => text.slice(i * c, (i + 1) * c));
  }
}

/** One position at a time, through the language, with no shards, caches or use of symmetry. */
function naiveCensus(settings) {
  const ruleset = RULESETS.find(({ name }) => name === settings.ruleset);
  const { board } = ruleset;
  const cells = [...board.cells].sort((a, b) => (b === board.wall) - (a === board.wall));
  const session = new Session();
  const seen = new Set();
  const found = [];
  let illegal = 0;
  for (const rows of allBoards(settings, cells)) {
    if (settings.connected && !isConnected(rows, board)) continue;
    if (settings.distinct && seen.has(rows.join("|"))) continue;
    if (settings.distinct) for (const each of classOf(rows, board.symmetries)) seen.add(each);
    let position;
    try {
      position = Position.of(ruleset, rows.join("|"));
    } catch {
      illegal++;
      continue;
    }
    const count = (test) => [...rows.join("")].filter(test).length;
    const [empty, open] = [count((cell) => cell === board.cells[0]), count((cell) => cell !== board.wall)];
    const pieces = count((cell) => cell !== board.cells[0] && cell !== board.wall);
    session.set("G", position);
    session.evaluate(`empty := ${empty}; pieces := ${pieces}; blocked := ${count(() => true) - open}`);
    if (!session.evaluate(settings.where)) continue;
    const label = formatValue(session.evaluate(settings.by), session.engine);
    const rank = session.game(settings.rank).leftStop();
    found.push({ position: `${position}`, label, rank, holds: session.evaluate(settings.assert), open, pieces });
  }
  found.sort((a, b) => a.open - b.open || a.pieces - b.pieces);
  const [counts, examples] = [{}, {}];
  for (const { label, position } of found) {
    counts[label] = (counts[label] ?? 0) + 1;
    examples[label] ??= position;
  }
  const end = (sign, n) =>
    found
      .toSorted((a, b) => sign * b.rank.compare(a.rank))
      .slice(0, n)
      .map(({ rank, label, position }) => ({ rank: `${rank}`, label, position }));
  const failing = found.filter((each) => !each.holds).map(({ label, position }) => ({ label, position }));
  return {
    illegal,
    positions: found.length,
    counts,
    examples,
    top: end(1, settings.top),
    bottom: end(-1, settings.bottom),
    assertion: {
      condition: settings.assert,
      holds: found.length === 0 ? null : failing.length === 0,
      failures: failing.length,
      counterexample: failing[0],
    },
  };
}

const FAMILIES = [
  ["domineering", 3, 3],
  ["domineering", 2, 5],
  ["cram", 3, 3],
  ["nogo", 2, 2],
  ["nogo", 1, 6],
  ["clobber", 2, 3],
  ["amazons", 2, 2],
  ["topplingDominoes", 1, 4],
];

test("a census equals the naive one, whatever is asked", async () => {
  const settings = fc.record({
    family: fc.constantFrom(...FAMILIES),
    upTo: fc.boolean(),
    connected: fc.boolean(),
    distinct: fc.boolean(),
    by: fc.constantFrom("temperature(G)", "G", "outcome(G + *)", "size(leftOptions(G))", "empty", "leftOptions(G)"),
    where: fc.constantFrom("true", "G != 0", "pieces + blocked < 4", "G > 0 or size(rightOptions(G)) == 1"),
    assert: fc.constantFrom("isNumber(G)", "G == G", "mean(G) <= 0 or size(leftOptions(G)) < 2"),
    rank: fc.constantFrom("temperature(G)", "mean(G) - empty"),
    top: fc.integer({ min: 1, max: 12 }),
    bottom: fc.integer({ min: 1, max: 3 }),
  });
  await fc.assert(
    fc.asyncProperty(settings, async ({ family: [ruleset, rows, columns], ...rest }) => {
      const given = { ruleset, rows, columns, ...rest };
      const { settings: _, counted: __, boards: ___, ...result } = await json(given);
      expect(result).toEqual(naiveCensus(given));
    }),
    { numRuns: 30 },
  );
});

test.each([
  { rows: 3, columns: 4 },
  { rows: 1, columns: 12 },
  { rows: 7, columns: 2 },
  { rows: 5, columns: 7, sample: 25 },
  { rows: 7, columns: 5, sample: 25 },
  { rows: 2, columns: 11, sample: 150 },
  { rows: 2, columns: 3, cells: "." },
])("the quick ways to Domineering values agree with its moves: %o", async (family) => {
  const { name, board, moves, split } = domineering;
  const plain = { name, board: { ...board, symmetries: [] }, moves, split };
  const settings = { ruleset: "domineering", by: "value", ...family };
  const [quick, slow] = [await json(settings), await json(settings, { rulesets: [plain] })];
  expect(quick).toEqual(slow);
});

test("known counts of shapes and of legal boards", async () => {
  const count = async (settings) => (await runCensus({ by: "0", rows: 3, columns: 3, ...settings })).positions;
  expect(await count({ ruleset: "cram", distinct: true })).toBe(102);
  expect(await count({ ruleset: "domineering", distinct: true })).toBe(168);
  expect(await count({ ruleset: "domineering", connected: true })).toBe(218);
  expect(await count({ ruleset: "nogo", cells: "XO." })).toBe(12675);
});

test("short forms mean a function of the position", async () => {
  const family = { ruleset: "clobber", rows: 1, columns: 4 };
  const pairs = [
    ["Temperature", "G.Temperature"],
    ["[value, outcome, size(leftOptions)]", "[canonicalForm(g), outcome(G), size(leftOptions(G))]"],
    ["mean := birthday; mean + rows + columns", "birthday(G) + 5"],
  ];
  for (const [short, long] of pairs) {
    expect((await json({ ...family, by: short })).counts).toEqual((await json({ ...family, by: long })).counts);
  }
});

test("a value is not computed unless an expression needs it", async () => {
  const census = await runCensus(
    { ruleset: "clobber", rows: 12, columns: 12, cells: "xo", sample: 20, where: "empty > 0 and temperature > 0" },
    { budget: new Budget({ megabytes: 16 }) },
  );
  expect(census.positions).toBe(0);
});

test("a sample is repeatable, uniform, and the start of every larger one", async () => {
  const settings = { ruleset: "domineering", rows: 2, columns: 2, by: "empty", sample: 16000, seed: 7 };
  const { counts } = await json(settings);
  expect((await json(settings)).counts).toEqual(counts);
  expect((await json({ ...settings, seed: 8 })).counts).not.toEqual(counts);
  for (const [empty, ways] of [1, 4, 6, 4, 1].entries())
    expect(Math.abs(counts[empty] - 1000 * ways)).toBeLessThan(250);
  const drawn = async (sample) => (await json({ ...settings, rows: 6, columns: 6, sample, top: sample })).top;
  expect(await drawn(100)).toEqual(expect.arrayContaining(await drawn(40)));
});

test("dropping tables to stay within memory changes nothing", async () => {
  const settings = { ruleset: "domineering", rows: 3, columns: 7, sample: 8000, by: "value" };
  let most = 0;
  const probe = {
    name: "probe",
    moves: () => [],
    value(_, engine) {
      most = Math.max(most, engine.bytes);
      return engine.zero;
    },
  };
  const run = async (megabytes) => {
    most = 0;
    const where = "probe(0) >= 0";
    const runner = {
      async *run(task, spec, count) {
        for (let i = 0; i < count; i++) yield task.run(spec, i, new Budget({ megabytes }));
      },
    };
    return [await json({ ...settings, where }, { rulesets: [probe], runner }), most];
  };
  const [[roomy, unbounded], [tight, bounded]] = [await run(4096), await run(0.5)];
  expect(unbounded).toBeGreaterThan(0.5 * 2 ** 20);
  expect(bounded).toBeLessThan(0.5 * 2 ** 20);
  expect(tight).toEqual(roomy);
});

test("values too long to print stay apart, and agree between engines", () => {
  const label = (source, warmUp) => {
    const engine = new Engine();
    game(warmUp, engine);
    return labelOf(game(source, engine), engine).text;
  };
  const long = "+-1 + +-2 + +-4 + +-8 + +-16 + +-32 + +-64 + +-128 + +-256";
  expect(label(long, "0")).toMatch(/^<a game with stops 171 and -171, fingerprint [0-9a-f]{24}>$/);
  expect(label(long, "domineering(3, 4)")).toBe(label(long, "0"));
  expect(new Set(["*", "^", "*2"].map((small) => label(`${long} + ${small}`, "0"))).size).toBe(3);
});

test.each([
  [{ ruleset: "domineerng" }, "did you mean domineering?"],
  [{ ruleset: "toadsAndFrogs" }, "played on a single row"],
  [{ ruleset: "toadsAndFrogs", rows: 1, distinct: true }, "declares no symmetry"],
  [{ rows: 0 }, "the number of rows must be a whole number from 1"],
  [{ rows: 7, columns: 7 }, "2^49 boards"],
  [{ rows: 200, columns: 200, sample: 1 }, "at most 10,000 cells"],
  [{ cells: ".x" }, 'a cell of domineering is one of . #, not "x"'],
  [{ seed: 3 }, "a seed needs a sample"],
  [{ by: "temprature" }, "did you mean temperature?"],
  [{ where: "false", by: "meen(G)" }, "did you mean mean?"],
  [{ where: "outcome == N" }, 'an outcome is written in quotes, as "N"'],
  [{ where: "temperature" }, 'in where "temperature" at domineering("##|##"): a condition is needed here'],
  [{ by: "value + 0", top: 1 }, "ranked by a number"],
  [{ assert: "G >" }, 'in assert "G >"'],
])("refuses %o", async (settings, message) => {
  await expect(runCensus({ ruleset: "domineering", rows: 2, columns: 2, ...settings })).rejects.toThrow(message);
});

test("a cancelled census gives no partial answer", async () => {
  let polls = 0;
  const budget = new Budget({ cancelled: () => ++polls > 3 });
  await expect(runCensus({ ruleset: "domineering", rows: 6, columns: 6 }, { budget })).rejects.toThrow(LimitError);
});

test("any text is a size or a clear error", () => {
  expect(["4x5", " 4 × 5 ", "4X5"].map(parseSize)).toEqual(Array(3).fill({ rows: 4, columns: 5 }));
  expect(parseSize("7")).toEqual({ rows: 1, columns: 7 });
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom(..."0129x× -.e") }), (text) => {
      let size;
      try {
        size = parseSize(text);
      } catch (error) {
        return error instanceof CgtError;
      }
      return Number.isInteger(size.rows) && Number.isInteger(size.columns);
    }),
  );
});

test("an assertion that met no position neither holds nor fails", async () => {
  const census = await runCensus({ ruleset: "domineering", rows: 2, columns: 2, where: "G > 9", assert: "G > 0" });
  expect(census.assertion.holds).toBeNull();
});
