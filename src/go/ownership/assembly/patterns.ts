// How likely a strong player is to choose a move, from its features. Each field of the features picks a row of
// weights; the rows are added, negative sums are dropped, and the rest are weighed to give the logarithm of the move's
// odds. scripts/patterns fits the weights to game records. They only steer playouts, and prove nothing.
import { Floats, Ints, PASS, Spot, stride } from "./board";
import { FIELDS, words } from "./features";

/** The length of a row. */
export const UNITS = 64;
/** Distances to the last two moves are told apart up to this. */
export const FAR = 20;

function rowCount(): i32 {
  let rows = 0;
  for (let i = 0; i < FIELDS.length; i++) if (FIELDS[i] > 0) rows += 1 << FIELDS[i];
  return rows;
}

/** After the rows come the weights of their sums, of the distances to the last two moves, and of a pass. */
export const OUTPUT = rowCount() * UNITS;
export const LAST = OUTPUT + UNITS;
export const PREVIOUS = LAST + FAR + 1;
export const PASSING = PREVIOUS + FAR + 1;
export const weights: Floats = new StaticArray<f32>(PASSING + 1);

/** Rows are kept in 16-bit integers, in these parts of one. */
const SCALE: f32 = 256;
const ROW_BYTES = 2 * UNITS;
const MAX_RUNS = 28;
/** Runs of fields that fit in a byte have their rows added in advance. Each has a word, a shift, a mask and a start. */
const runs = changetype<Ints>(memory.data(16 * MAX_RUNS));
let runCount = 0;
const rows = memory.data(MAX_RUNS * 256 * ROW_BYTES, 16);
const output = memory.data(ROW_BYTES, 16);

/** Takes in `weights`. */
export function prepare(): void {
  memory.fill(rows, 0, MAX_RUNS * 256 * ROW_BYTES);
  runCount = 0;
  let word = 0;
  let shift = 0;
  let row = 0;
  let start = rows;
  for (let i = 0; i < FIELDS.length; ) {
    let end = i;
    let bits = 0;
    while (FIELDS[end] > 0 && bits + FIELDS[end] <= 8) bits += FIELDS[end++];
    runs[4 * runCount] = word;
    runs[4 * runCount + 1] = shift;
    runs[4 * runCount + 2] = (1 << bits) - 1;
    runs[4 * runCount++ + 3] = i32(start);
    for (let below = 0; i < end; below += FIELDS[i++]) {
      for (let value = 0; value < 1 << bits; value++) {
        add(start + value * ROW_BYTES, (row + ((value >> below) & ((1 << FIELDS[i]) - 1))) * UNITS);
      }
      row += 1 << FIELDS[i];
    }
    start += ROW_BYTES << bits;
    shift += bits;
    if (FIELDS[i] > 0) continue;
    i++;
    word++;
    shift = 0;
  }
  memory.fill(output, 0, ROW_BYTES);
  add(output, OUTPUT);
}

function add(to: usize, from: i32): void {
  for (let unit = 0; unit < UNITS; unit += 8) {
    const at = changetype<usize>(weights) + 4 * (from + unit);
    const eight = i16x8.narrow_i32x4_s(scaled(v128.load(at)), scaled(v128.load(at, 16)));
    v128.store(to + 2 * unit, i16x8.add(v128.load(to + 2 * unit), eight));
  }
}

function scaled(four: v128): v128 {
  return i32x4.trunc_sat_f32x4_s(f32x4.nearest(f32x4.mul(four, f32x4.splat(SCALE))));
}

/** e to the power of `x`, within a part in a thousand. */
export function exp(x: f32): f32 {
  const power = max<f32>(-80, min<f32>(80, x * f32(Math.LOG2E)));
  const whole = floor(power);
  const part = power - whole;
  return reinterpret<f32>((i32(whole) + 127) << 23) * (1 + part * (0.6951 + part * (0.2262 + part * 0.0787)));
}

function weighed(sums: v128, at: usize): v128 {
  return i32x4.dot_i16x8_s(i16x8.max_s(sums, i16x8.splat(0)), v128.load(output + at));
}

/** The logarithm of the odds of the move that `words` describes, against a pass. */
export function rating(): f32 {
  // Eight variables, so that the sums stay in registers.
  let a = i16x8.splat(0);
  let b = a;
  let c = a;
  let d = a;
  let e = a;
  let f = a;
  let g = a;
  let h = a;
  for (let i = 0; i < 4 * runCount; i += 4) {
    const row = usize(runs[i + 3] + ((words[runs[i]] >> runs[i + 1]) & runs[i + 2]) * ROW_BYTES);
    a = i16x8.add(a, v128.load(row));
    b = i16x8.add(b, v128.load(row, 16));
    c = i16x8.add(c, v128.load(row, 32));
    d = i16x8.add(d, v128.load(row, 48));
    e = i16x8.add(e, v128.load(row, 64));
    f = i16x8.add(f, v128.load(row, 80));
    g = i16x8.add(g, v128.load(row, 96));
    h = i16x8.add(h, v128.load(row, 112));
  }
  const low = i32x4.add(i32x4.add(weighed(a, 0), weighed(b, 16)), i32x4.add(weighed(c, 32), weighed(d, 48)));
  const high = i32x4.add(i32x4.add(weighed(e, 64), weighed(f, 80)), i32x4.add(weighed(g, 96), weighed(h, 112)));
  const lanes = i32x4.add(low, high);
  const sum =
    i32x4.extract_lane(lanes, 0) +
    i32x4.extract_lane(lanes, 1) +
    i32x4.extract_lane(lanes, 2) +
    i32x4.extract_lane(lanes, 3);
  return f32(sum) * (1 / SCALE / SCALE) - weights[PASSING];
}

/** The measure of distance that is usual for Go patterns: 2 for a neighbour, 3 for a diagonal, and at most FAR. */
export function distance(a: Spot, b: Spot): i32 {
  if (a === PASS || b === PASS) return FAR;
  const dx = abs(((a - 2) % stride) - ((b - 2) % stride));
  const dy = abs((a - 2) / stride - (b - 2) / stride);
  return min(FAR, dx + dy + max(dx, dy));
}
