// Stochastic gradient descent on the patterns' weights, with Adam's steps.
import { Floats, Ints } from "../../../src/go/ownership/assembly/board";
import { FIELDS, WORDS } from "../../../src/go/ownership/assembly/features";
import { LAST, OUTPUT, PASSING, PREVIOUS, UNITS, weights } from "../../../src/go/ownership/assembly/patterns";
import { random } from "../../../src/go/ownership/assembly/random";
import { below, choices, MOVE } from "./samples";

const MAX_MOVES = 256;
/** A smaller error is passed back only now and then, and counts for this much when it is. */
const SMALL: f32 = 0.02;

const slope = new StaticArray<f32>(weights.length);
const mean = new StaticArray<f32>(weights.length);
const square = new StaticArray<f32>(weights.length);
const sums = new StaticArray<f32>(MAX_MOVES * UNITS);
const odds = new StaticArray<f32>(MAX_MOVES);
/** Where the rows start that one move picks. */
const picked = new StaticArray<i32>(FIELDS.length);

/** A field's row for 0 stays empty, but for the first field's, which serves them all. */
export function randomise(): void {
  let row = 0;
  for (let i = 0; i < FIELDS.length; i++) {
    if (FIELDS[i] === 0) continue;
    for (let at = (row + i32(i > 0)) * UNITS; at < (row + (1 << FIELDS[i])) * UNITS; at++)
      weights[at] = 0.1 * (random() - 0.5);
    row += 1 << FIELDS[i];
  }
  for (let at = OUTPUT; at < LAST; at++) weights[at] = 0.4 * (random() - 0.5);
}

function pick(choice: Ints, from: i32): i32 {
  let count = 0;
  let row = 0;
  let word = from;
  let bits = choice[word];
  for (let i = 0; i < FIELDS.length; i++) {
    if (FIELDS[i] === 0) bits = choice[++word];
    else {
      const value = bits & ((1 << FIELDS[i]) - 1);
      picked[count] = (row + value) * UNITS;
      count += i32(value !== 0 || i === 0);
      bits >>= FIELDS[i];
      row += 1 << FIELDS[i];
    }
  }
  return count;
}

function addRow(to: Floats, at: i32, from: Floats, start: i32): void {
  const target = changetype<usize>(to) + 4 * at;
  const source = changetype<usize>(from) + 4 * start;
  for (let i: usize = 0; i < 4 * UNITS; i += 32) {
    v128.store(target + i, f32x4.add(v128.load(target + i), v128.load(source + i)));
    v128.store(target + i, f32x4.add(v128.load(target + i, 16), v128.load(source + i, 16)), 16);
  }
}

function positive(x: f32): f32 {
  return 0.5 * (x + abs(x));
}

/** The rating of the move whose words start at `from`. It leaves the move's sums in row `m` of `sums`. */
function rate(words: Ints, from: i32, m: i32): f32 {
  memory.fill(changetype<usize>(sums) + 4 * m * UNITS, 0, 4 * UNITS);
  for (let i = pick(words, from) - 1; i >= 0; i--) addRow(sums, m * UNITS, weights, picked[i]);
  let rating: f32 = 0;
  for (let unit = 0; unit < UNITS; unit++) rating += positive(sums[m * UNITS + unit]) * weights[OUTPUT + unit];
  return rating;
}

/** After `rate`: adds to `slope` what would raise that rating, times `error`. */
function blame(words: Ints, from: i32, m: i32, error: f32): void {
  for (let unit = 0; unit < UNITS; unit++) {
    const sum = sums[m * UNITS + unit];
    slope[OUTPUT + unit] += error * positive(sum);
    sums[m * UNITS + unit] = f32(sum > 0) * error * weights[OUTPUT + unit];
  }
  for (let i = pick(words, from) - 1; i >= 0; i--) addRow(slope, picked[i], sums, m * UNITS);
}

function thinned(error: f32): f32 {
  return abs(error) >= SMALL ? error : random() * SMALL < abs(error) ? copysign(SMALL, error) : 0;
}

/** Asks for a recorded move, drawn at random, to be likelier. Returns minus the logarithm of its chance. */
export function imitate(): f32 {
  const choice = choices[below(choices.length)];
  const count = (choice.length - 1) / MOVE;
  const passed = choice[0] === 1;
  const pass = Mathf.exp(weights[PASSING]);
  let total = pass;
  for (let m = 0; m < count; m++) {
    const extra = choice[1 + m * MOVE + WORDS];
    const rating =
      rate(choice, 1 + m * MOVE, m) + weights[LAST + (extra & 31)] + weights[PREVIOUS + ((extra >> 5) & 31)];
    odds[m] = (Mathf.exp(rating) * f32(extra >> 10)) / 16;
    total += odds[m];
  }
  slope[PASSING] += pass / total - f32(passed);
  for (let m = 0; m < count; m++) {
    const error = thinned(odds[m] / total - f32(m === 0 && !passed));
    if (error === 0) continue;
    const extra = choice[1 + m * MOVE + WORDS];
    slope[LAST + (extra & 31)] += error;
    slope[PREVIOUS + ((extra >> 5) & 31)] += error;
    blame(choice, 1 + m * MOVE, m, error);
  }
  return -Mathf.log((passed ? pass : odds[0]) / total);
}

/** Moves the weights by all that has been asked since the last step. */
export function step(pace: f32): void {
  for (let i = 0; i < weights.length; i++) {
    // The small terms keep numbers that fade away from becoming denormal, and so slow.
    mean[i] += 0.1 * (slope[i] + 0.002 * weights[i] + 1e-12 - mean[i]);
    square[i] += 0.005 * (slope[i] * slope[i] + 1e-12 - square[i]);
    weights[i] -= (pace * mean[i]) / (sqrt(square[i]) + 0.02);
    slope[i] = 0;
  }
}
