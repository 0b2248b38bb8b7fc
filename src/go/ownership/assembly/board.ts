// A board that plays some millions of moves a second and never takes one back: a playout restores the start and plays
// on. It keeps each chain's exact number of liberties, and each spot's surroundings as bits, for the patterns to read.

export type Ints = StaticArray<i32>;
export type Floats = StaticArray<f32>;

/** An index into a board with a border two deep. No point has spot 0, so that stands for a pass. */
export type Spot = i32;
export const PASS: Spot = 0;
/** The spots of the largest board, and the bytes of an array with a number for each. */
export const MAX_SPOTS = 56 * 54 + 2;
export const BY_SPOT = 4 * MAX_SPOTS;

/** What stands on a spot. The other player of `stone` is `3 - stone`. */
export type Stone = i32;
export const NONE: Stone = 0;
export const BLACK: Stone = 1;
export const WHITE: Stone = 2;
export const EDGE: Stone = 3;

/** A chain with at most this many liberties has them listed. */
export const FEW = 3;
/** Liberties lent to a chain that is never to be captured. */
const SAFE = 1 << 14;

/** The twenty nearest points as x and y: the four neighbours, the four diagonals, then the ring around those. */
// biome-ignore format: one kind to a line
const SURROUNDINGS: Ints = [
  0, -1, 1, 0, 0, 1, -1, 0,
  1, -1, 1, 1, -1, 1, -1, -1,
  0, -2, 2, 0, 0, 2, -2, 0,
  1, -2, 2, 1, -1, 2, -2, -1,
  2, -1, 1, 2, -2, 1, -1, -2,
];

export let width = 0;
export let height = 0;
export let stride = 0;
export let spots = 0;
/** The steps to SURROUNDINGS. */
export const steps = changetype<Ints>(memory.data(4 * 20));
/** The spot of each point, in reading order. */
export const points = changetype<Ints>(memory.data(BY_SPOT));

const ARRAYS = 7 + FEW;
const state = memory.data(ARRAYS * BY_SPOT);
const saved = memory.data(ARRAYS * BY_SPOT);
export const stones = changetype<Ints>(state);
/** For a stone: its chain, named by its head, and the next stone in a ring. Other spots have chain 0. */
export const chain = changetype<Ints>(state + BY_SPOT);
export const next = changetype<Ints>(state + 2 * BY_SPOT);
/** By chain. */
export const size = changetype<Ints>(state + 3 * BY_SPOT);
export const liberties = changetype<Ints>(state + 4 * BY_SPOT);
/** Two bits for each of the first eight SURROUNDINGS, and for each of the other twelve. */
export const inner = changetype<Ints>(state + 5 * BY_SPOT);
export const outer = changetype<Ints>(state + 6 * BY_SPOT);
const few = changetype<Ints>(state + 7 * BY_SPOT);
/** Set to 3 wherever the surroundings, or a neighbour's few liberties, change. Each player clears his own bit. */
export const stale = changetype<Ints>(memory.data(BY_SPOT));

/** The stones that the last move captured. */
export const captured = changetype<Ints>(memory.data(BY_SPOT));
export let capturedCount = 0;
/** Where the next move may not retake, or PASS. */
export let ko: Spot = PASS;
let savedKo: Spot = PASS;

export function clear(columns: i32, rows: i32): void {
  width = columns;
  height = rows;
  stride = width + 2;
  spots = (height + 4) * stride + 2;
  ko = PASS;
  for (let i = 0; i < ARRAYS; i++) memory.fill(state + i * BY_SPOT, 0, 4 * spots);
  for (let i = 0; i < 20; i++) steps[i] = SURROUNDINGS[2 * i + 1] * stride + SURROUNDINGS[2 * i];
  for (let spot = 0; spot < spots; spot++) stones[spot] = EDGE;
  for (let point = 0; point < width * height; point++) {
    points[point] = (point / width + 2) * stride + (point % width) + 2;
    stones[points[point]] = NONE;
  }
  for (let point = 0; point < width * height; point++) {
    const spot = points[point];
    for (let i = 0; i < 8; i++) inner[spot] |= stones[spot + steps[i]] << (2 * i);
    for (let i = 8; i < 20; i++) outer[spot] |= stones[spot + steps[i]] << (2 * i - 16);
  }
}

export function save(): void {
  for (let i = 0; i < ARRAYS; i++) memory.copy(saved + i * BY_SPOT, state + i * BY_SPOT, 4 * spots);
  savedKo = ko;
}

export function restore(): void {
  for (let i = 0; i < ARRAYS; i++) memory.copy(state + i * BY_SPOT, saved + i * BY_SPOT, 4 * spots);
  memory.fill(changetype<usize>(stale), 0, 4 * spots);
  ko = savedKo;
}

/** Liberty `i` of a chain that has no more than FEW. */
export function liberty(head: i32, i: i32): Spot {
  return few[i * MAX_SPOTS + head];
}

export function ban(spot: Spot): void {
  ko = spot;
}

/** Makes the chain at `spot`, and whatever joins it, impossible to capture. */
export function protect(spot: Spot): void {
  if (liberties[chain[spot]] < SAFE / 2) liberties[chain[spot]] += SAFE;
}

/** Whether the chain of neighbour `i` of `spot` is also that of an earlier neighbour. */
export function metEarlier(spot: Spot, i: i32): bool {
  const own = chain[spot + steps[i]];
  return (
    (i > 0 && chain[spot - stride] === own) ||
    (i > 1 && chain[spot + 1] === own) ||
    (i > 2 && chain[spot + stride] === own)
  );
}

/** Plays a move that is not suicide. */
export function play(spot: Spot, stone: Stone): void {
  capturedCount = 0;
  ko = PASS;
  if (spot === PASS) return;
  let free = 0;
  for (let i = 0; i < 4; i++) {
    const near = spot + steps[i];
    if (stones[near] === NONE) free++;
    else if (stones[near] !== EDGE && !metEarlier(spot, i)) changeLiberties(chain[near], -1);
  }
  toggle(spot, stone);
  chain[spot] = spot;
  next[spot] = spot;
  size[spot] = 1;
  liberties[spot] = free;
  for (let i = 0; i < 4; i++) {
    const near = spot + steps[i];
    if (stones[near] === stone && chain[near] !== chain[spot]) join(chain[near], chain[spot]);
  }
  for (let i = 0; i < 4; i++) {
    const near = spot + steps[i];
    if (stones[near] !== 3 - stone) continue;
    if (liberties[chain[near]] === 0) lift(chain[near], stone);
    else if (!metEarlier(spot, i)) listLiberties(chain[near]);
  }
  for (let k = 0; k < capturedCount; k++) {
    for (let i = 0; i < 4; i++)
      if (stones[captured[k] + steps[i]] === stone) listLiberties(chain[captured[k] + steps[i]]);
  }
  const own = chain[spot];
  if (capturedCount === 0) listLiberties(own);
  else if (capturedCount === 1 && size[own] === 1 && liberties[own] === 1) ko = captured[0];
}

/** Puts a stone on an empty spot, or lifts it again. */
function toggle(spot: Spot, stone: Stone): void {
  stones[spot] ^= stone;
  stale[spot] = 3;
  for (let i = 0; i < 8; i++) {
    inner[spot - steps[i]] ^= stone << (2 * i);
    stale[spot - steps[i]] = 3;
  }
  for (let i = 8; i < 20; i++) {
    outer[spot - steps[i]] ^= stone << (2 * i - 16);
    // A change a knight's move away seldom alters a rating enough to be worth a new one.
    if (i < 12) stale[spot - steps[i]] = 3;
  }
}

function join(a: i32, b: i32): void {
  const large = size[a] >= size[b] ? a : b;
  const small = a + b - large;
  let gained = liberties[small] > SAFE / 2 && liberties[large] < SAFE / 2 ? SAFE : 0;
  let spot = small;
  do {
    for (let i = 0; i < 4; i++) {
      const near = spot + steps[i];
      if (stones[near] !== NONE || chain[near - 1] === large || chain[near + 1] === large) continue;
      if (chain[near - stride] !== large && chain[near + stride] !== large) gained++;
    }
    chain[spot] = large;
    spot = next[spot];
  } while (spot !== small);
  liberties[large] += gained;
  size[large] += size[small];
  const after = next[large];
  next[large] = next[small];
  next[small] = after;
}

function lift(dead: i32, captor: Stone): void {
  let spot = dead;
  do {
    toggle(spot, 3 - captor);
    chain[spot] = 0;
    captured[capturedCount++] = spot;
    for (let i = 0; i < 4; i++) {
      if (stones[spot + steps[i]] === captor && !metEarlier(spot, i)) changeLiberties(chain[spot + steps[i]], 1);
    }
    spot = next[spot];
  } while (spot !== dead);
}

function changeLiberties(head: i32, by: i32): void {
  if (liberties[head] <= FEW) for (let i = 0; i < liberties[head]; i++) stale[liberty(head, i)] = 3;
  liberties[head] += by;
}

function listLiberties(head: i32): void {
  const wanted = liberties[head];
  if (wanted > FEW) return;
  let found = 0;
  for (let spot = head; found < wanted; spot = next[spot]) {
    for (let i = 0; i < 4 && found < wanted; i++) {
      const near = spot + steps[i];
      if (stones[near] !== NONE || (found > 0 && liberty(head, 0) === near) || (found > 1 && liberty(head, 1) === near))
        continue;
      few[found++ * MAX_SPOTS + head] = near;
      stale[near] = 3;
    }
  }
}
