import { lowestBit } from "../base/bits.ts";
import { InputError } from "../base/errors.ts";
import type { Meter } from "../base/meter.ts";
import { proved, type Ruleset } from "../short/ruleset.ts";
import { heapDiagram, readHeaps } from "./heaps/rulesets.ts";

type Heaps = readonly [number, number];

/**
 * The nim values of all pairs up to some size. A pair's options are the earlier pairs in its row, its column and its
 * diagonal, so the values seen along each are kept as bit sets, and a mex is the first bit that all three lack.
 */
function nimValues(rows: number, columns: number, meter: Meter): Int32Array {
  // A value is at most the number of options, and a row's values are at most the sum of the heaps.
  const words = ((rows + columns) >> 5) + 1;
  const values = meter.ints(rows * columns);
  meter.budget.reserve(4 * words * (rows + 2 * columns), meter.bytes);
  const [row, down, across] = [1, columns, rows + columns].map((lines) => new Int32Array(lines * words));
  for (let a = 0; a < rows; a++) {
    row.fill(0);
    for (let b = 0, from = 0; b < columns; b++) {
      const column = b * words;
      const diagonal = (b - a + rows) * words;
      while (row[from] === -1) from++;
      let word = from;
      while ((row[word] | down[column + word] | across[diagonal + word]) === -1) word++;
      const bit = lowestBit(~(row[word] | down[column + word] | across[diagonal + word]));
      row[word] |= 1 << bit;
      down[column + word] |= 1 << bit;
      across[diagonal + word] |= 1 << bit;
      values[a * columns + b] = 32 * word + bit;
    }
    meter.budget.tick(columns);
  }
  return values;
}

export const wythoff: Ruleset<Heaps> = proved<Heaps>({
  name: "wythoff",
  summary: "take any number from one of two heaps, or the same number from both: wythoff(3, 5)",
  impartial: true,
  keepsTree: ["key"],
  format: ([a, b]) => `wythoff(${a}, ${b})`,
  diagram: heapDiagram,

  parse(...args) {
    const [a, b, more] = readHeaps(args);
    if (b === undefined || more !== undefined)
      throw new InputError("Wythoff's game has two heaps, as in wythoff(3, 5)");
    return [a, b];
  },

  *moves([a, b]) {
    for (let left = 0; left < a; left++) yield [left, b];
    for (let left = 0; left < b; left++) yield [a, left];
    for (let take = Math.min(a, b); take > 0; take--) yield [a - take, b - take];
  },

  key: ([a, b]) => `${Math.min(a, b)} ${Math.max(a, b)}`,
  small: () => true,

  value(heaps, engine) {
    const [a, b] = [Math.min(...heaps), Math.max(...heaps)];
    if (a === 0) return engine.nimber(b);
    const { meter } = engine.kernel;
    const table = engine.kernel.attached(nimValues, () => ({ rows: 0, columns: 0, values: meter.ints(0) }));
    if (a >= table.rows || b >= table.columns) {
      // It grows by half at least, so that a run of ever larger questions costs little more than the last.
      const grown = (size: number, wanted: number): number =>
        wanted < size ? size : Math.max(wanted + 1, Math.ceil(1.5 * size));
      const [rows, columns] = [grown(table.rows, a), grown(table.columns, b)];
      const values = nimValues(rows, columns, meter);
      meter.release(table.values.byteLength);
      Object.assign(table, { rows, columns, values });
    }
    return engine.nimber(table.values[a * table.columns + b]);
  },
});
