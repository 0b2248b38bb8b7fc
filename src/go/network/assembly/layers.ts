// The network: a residual tower of 3×3 convolutions, as scripts/network/fit.py defines and fits it. Most activations are
// zero, so a convolution first lists the others, as pairs of 16-bit integers.
import { Ints, MAX_SPOTS } from "./ladder";
import { height, PLANES, parts, planes, width } from "./planes";

const CHANNELS = 48;
const BLOCKS = 6;
/** In every other block, this many channels are averaged over each chain and each empty area. */
const SHARED = 16;
const HEAD = 32;
export const OUTPUTS = 5;

/** The bytes of one point's channels. */
const POINT = 4 * CHANNELS;
/** Outputs are made in two halves, each of which fits in registers. These are the bytes of one half's weights: */
const PAIR = POINT / 2;
const TAP = (CHANNELS / 2) * PAIR;
const ROW = 3 * TAP;
const HALF = 3 * ROW;
/** A convolution's scales, biases and weights. */
const LAYER = 2 * POINT + 2 * HALF;
const LAYERS = 1 + 2 * BLOCKS;

/** The file of weights. The host fills it, and calls `prepare`. Its small layers are used where they lie. */
export const file = memory.data(LAYERS * LAYER, 16);
const WHOLE = file;
const TO_HEAD = WHOLE + 4 * (1 + CHANNELS) * CHANNELS;
const TO_OUTPUTS = TO_HEAD + 4 * (1 + CHANNELS) * HEAD;
const layers = memory.data(LAYERS * LAYER, 16);

const trunk = memory.data(MAX_SPOTS * POINT, 16);
const middle = memory.data(MAX_SPOTS * POINT, 16);
/** For each pair that is not zero: its two values, and the offset of its weights by its column and channel. */
const pairs = memory.data(MAX_SPOTS * (CHANNELS / 2) * 8, 16);
/** By point: where its pairs start. */
const starts = changetype<Ints>(memory.data(4 * MAX_SPOTS));
const sums = memory.data(MAX_SPOTS * 4 * SHARED, 16);
const sizes = changetype<Ints>(memory.data(4 * MAX_SPOTS));
const scratch = memory.data(2 * POINT, 16);
/** By point, OUTPUTS floats. */
export const outputs = memory.data(4 * OUTPUTS * MAX_SPOTS + 16, 16);

export function prepare(): void {
  let from = TO_OUTPUTS + 4 * (1 + HEAD) * OUTPUTS;
  for (let i = 0; i < LAYERS; i++) {
    const layer = layers + i * LAYER;
    memory.copy(layer, from, 2 * POINT);
    from += 2 * POINT;
    for (let tap = 0; tap < 9; tap++) {
      for (let input = 0; input < (i === 0 ? PLANES : CHANNELS); input++) {
        const to = layer + 2 * POINT + tap * TAP + (input >> 1) * PAIR + 2 * (input & 1);
        for (let at = 0; at < POINT; at += 4) store<i16>(to + (at / PAIR) * HALF + (at % PAIR), load<i8>(from++));
      }
    }
  }
}

/** Lists the positive part of `from`, and returns what one unit of the list is worth. */
function list(from: usize): f32 {
  const end = from + width * height * POINT;
  let most = f32x4.splat(1e-6);
  for (let at = from; at < end; at += 16) most = f32x4.pmax(most, v128.load(at));
  const top = max(
    max(f32x4.extract_lane(most, 0), f32x4.extract_lane(most, 1)),
    max(f32x4.extract_lane(most, 2), f32x4.extract_lane(most, 3)),
  );
  // With weights of a byte, no sum of 9 × CHANNELS products then passes 31 bits.
  const factor = f32x4.splat(32000 / top);
  let next = pairs;
  for (let point = 0; point < width * height; point++) {
    starts[point] = i32(next);
    let offset = (point % width) * TAP;
    for (let at = from + point * POINT, last = at + POINT; at < last; at += 32) {
      const eight = i16x8.max_s(i16x8.narrow_i32x4_s(whole(at, factor), whole(at + 16, factor)), i16x8.splat(0));
      next = append(next, i32x4.extract_lane(eight, 0), offset);
      next = append(next, i32x4.extract_lane(eight, 1), offset + PAIR);
      next = append(next, i32x4.extract_lane(eight, 2), offset + 2 * PAIR);
      next = append(next, i32x4.extract_lane(eight, 3), offset + 3 * PAIR);
      offset += 4 * PAIR;
    }
  }
  starts[width * height] = i32(next);
  return top / 32000;
}

/** Adding 1.5 × 2²³ to a float leaves the nearest integer in its low bits. */
function whole(at: usize, factor: v128): v128 {
  const shift = f32x4.splat(12582912);
  return i32x4.sub(f32x4.add(f32x4.mul(f32x4.pmax(v128.load(at), f32x4.splat(0)), factor), shift), shift);
}

function append(next: usize, pair: i32, offset: i32): usize {
  store<i32>(next, pair);
  store<i32>(next, offset, 4);
  return next + 8 * i32(pair !== 0);
}

function emit(to: usize, scales: usize, sum: v128, unit: f32): void {
  const scaled = f32x4.mul(f32x4.convert_i32x4_s(sum), f32x4.mul(v128.load(scales), f32x4.splat(unit)));
  v128.store(to, f32x4.add(f32x4.add(scaled, v128.load(scales, POINT)), v128.load(to)));
}

/** Adds convolution `index` of the positive part of `from` to `to`. */
function convolve(index: i32, from: usize, to: usize): void {
  const layer = layers + index * LAYER;
  const unit = list(from);
  for (let half = 0; half < 2; half++) {
    for (let y = 0; y < height; y++) {
      convolveRow(layer + half * PAIR, layer + 2 * POINT + half * HALF, y, to + y * width * POINT + half * PAIR, unit);
    }
  }
}

function convolveRow(scales: usize, kernel: usize, y: i32, start: usize, unit: f32): void {
  const columns = width;
  for (let x = 0, to = start; x < columns; x++, to += POINT) {
    let a = i32x4.splat(0);
    let b = a;
    let c = a;
    let d = a;
    let e = a;
    let f = a;
    for (let row = max(0, y - 1); row < min(height, y + 2); row++) {
      const base = kernel + (row - y + 1) * ROW - (x - 1) * TAP;
      const end = usize(starts[row * columns + min(columns, x + 2)]);
      for (let at = usize(starts[row * columns + max(0, x - 1)]); at < end; at += 8) {
        const pair = v128.load32_splat(at);
        const weights = base + load<i32>(at, 4);
        a = i32x4.add(a, i32x4.dot_i16x8_s(pair, v128.load(weights)));
        b = i32x4.add(b, i32x4.dot_i16x8_s(pair, v128.load(weights, 16)));
        c = i32x4.add(c, i32x4.dot_i16x8_s(pair, v128.load(weights, 32)));
        d = i32x4.add(d, i32x4.dot_i16x8_s(pair, v128.load(weights, 48)));
        e = i32x4.add(e, i32x4.dot_i16x8_s(pair, v128.load(weights, 64)));
        f = i32x4.add(f, i32x4.dot_i16x8_s(pair, v128.load(weights, 80)));
      }
    }
    emit(to, scales, a, unit);
    emit(to + 16, scales + 16, b, unit);
    emit(to + 32, scales + 32, c, unit);
    emit(to + 48, scales + 48, d, unit);
    emit(to + 64, scales + 64, e, unit);
    emit(to + 80, scales + 80, f, unit);
  }
}

function addTo(to: usize, four: v128): void {
  v128.store(to, f32x4.add(v128.load(to), four));
}

/** A small layer of the positive part of `from`. It may write up to three floats past its last output. */
function dense(layer: usize, from: usize, inputs: i32, to: usize, count: i32): void {
  memory.copy(to, layer, 4 * count);
  for (let input = 0; input < inputs; input++) {
    const value = load<f32>(from + 4 * input);
    if (value <= 0) continue;
    const weights = layer + 4 * (1 + input) * count;
    for (let at = 0; at < 4 * count; at += 16) addTo(to + at, f32x4.mul(f32x4.splat(value), v128.load(weights + at)));
  }
}

function share(): void {
  const area = width * height;
  memory.fill(sums, 0, area * 4 * SHARED);
  memory.fill(changetype<usize>(sizes), 0, 4 * area);
  for (let point = 0; point < area; point++) {
    sizes[parts[point]]++;
    for (let at = 0; at < 4 * SHARED; at += 16) {
      addTo(sums + parts[point] * 4 * SHARED + at, f32x4.pmax(v128.load(middle + point * POINT + at), f32x4.splat(0)));
    }
  }
  for (let point = 0; point < area; point++) {
    const size = f32x4.splat(f32(sizes[parts[point]]));
    for (let at = 0; at < 4 * SHARED; at += 16) {
      v128.store(middle + point * POINT + at, f32x4.div(v128.load(sums + parts[point] * 4 * SHARED + at), size));
    }
  }
}

/** Tells each point of the trunk the most that each channel has anywhere, so that plays far apart can be compared. */
function broadcast(): void {
  const end = trunk + width * height * POINT;
  memory.fill(scratch, 0, POINT);
  for (let point = trunk; point < end; point += POINT) {
    for (let at = 0; at < POINT; at += 16)
      v128.store(scratch + at, f32x4.pmax(v128.load(scratch + at), v128.load(point + at)));
  }
  dense(WHOLE, scratch, CHANNELS, scratch + POINT, CHANNELS);
  for (let point = trunk; point < end; point += POINT) {
    for (let at = 0; at < POINT; at += 16) addTo(point + at, v128.load(scratch + POINT + at));
  }
}

/** After `describe`: fills `outputs`. */
export function evaluate(): void {
  const area = width * height;
  memory.fill(middle, 0, area * POINT);
  for (let point = 0; point < area; point++) {
    for (let plane = 0; plane < PLANES; plane++)
      store<f32>(middle + point * POINT + 4 * plane, f32((planes[point] >> plane) & 1));
  }
  memory.fill(trunk, 0, area * POINT);
  convolve(0, middle, trunk);
  for (let block = 0; block < BLOCKS; block++) {
    memory.fill(middle, 0, area * POINT);
    convolve(1 + 2 * block, trunk, middle);
    if (block === BLOCKS - 2) broadcast();
    if (block % 2 === 1) share();
    convolve(2 + 2 * block, middle, trunk);
  }
  for (let point = 0; point < area; point++) {
    dense(TO_HEAD, trunk + point * POINT, CHANNELS, scratch, HEAD);
    dense(TO_OUTPUTS, scratch, HEAD, outputs + 4 * OUTPUTS * point, OUTPUTS);
  }
}
