// What the playouts of one position teach about it. The patterns know shapes in general; here both players learn, by
// policy gradient, which moves work on this board, so that a group's defence or a tesuji found once is played again.
//
// A lesson is kept by the move and its close surroundings, and by the move that it answers. An endgame is a sum of
// local games, so a move is judged mostly by the result near it. That takes the luck of the rest of the board out.
import { BLACK, BY_SPOT, Floats, height, Ints, PASS, Spot, Stone, spots, stride, width } from "./board";
import { distance, exp, FAR, LAST, PREVIOUS, weights } from "./patterns";

const SLOT_BITS = 16;
const MAX_NOTES = 1 << 13;
/** The first push moves a rating by up to PACE, and later ones by ever less, as in AdaGrad. */
const PACE: f32 = 0.8;
/** What a point moves the logarithm of a reply's odds by. */
const REPLY_PACE: f32 = 0.03;
const FADING: f32 = 0.01;
/** No playout counts as better or worse than usual by more points than this. */
const MOST_POINTS: f32 = 10;
/** The usual result is a mean over about this many tries. */
const MEMORY: f32 = 20;
/** Points within this many lines of a move count in full for it, and the others for this share. */
const RADIUS = 3;
const ELSEWHERE: f32 = 0.2;
/** No lesson changes the logarithm of a move's odds by more than this. */
const STRONGEST: f32 = 12;

/**
 * By slot: what is added to a move's rating, the result that is usual when it is played, the sum of the squares of
 * the pushes that it has had, and how often it was played.
 */
export const shifts = changetype<Floats>(memory.data(4 << SLOT_BITS));
const expected = changetype<Floats>(memory.data(4 << SLOT_BITS));
const squares = changetype<Floats>(memory.data(4 << SLOT_BITS));
const tries = changetype<Floats>(memory.data(4 << SLOT_BITS));
/** By last move and player, made on first use: see `repliesTo`. */
const replies = changetype<Ints>(memory.data(2 * BY_SPOT));
const sequels = changetype<Ints>(memory.data(BY_SPOT));

/** The moves that this playout chose or passed over: slot, spot and row of replies. */
const notes = changetype<Ints>(memory.data(12 * MAX_NOTES));
/** For each note: 1 if the move was chosen, less the chance that it had. */
const surprises = changetype<Floats>(memory.data(4 * MAX_NOTES));
const errors = changetype<Floats>(memory.data(4 * MAX_NOTES));
let noteCount = 0;
let games = 0;

/** By spot: what Black usually gains there, and how much more than usual he has gained around it this time. */
const usual = changetype<Floats>(memory.data(BY_SPOT));
const nearby = changetype<Floats>(memory.data(BY_SPOT));
const sums = changetype<Floats>(memory.data(BY_SPOT));

export function slotOf(spot: Spot, stone: Stone, a: i32, b: i32): i32 {
  const hash = u32((spot << 2) ^ stone ^ (a << 14)) * 0x9e3779b1;
  return i32(((hash ^ (hash >> 15) ^ u32(b)) * 0x85ebca6b) >> (32 - SLOT_BITS));
}

function byDistance(from: Spot, first: i32): i32 {
  const row = new StaticArray<f32>(2 * spots);
  for (let spot = 0; spot < spots; spot++)
    row[spot] = exp(weights[first + distance(spot, from)] - weights[first + FAR]);
  return changetype<i32>(row);
}

/** By spot, a factor on the odds of an answer to `last`. After those come the logarithms of the part that was learnt. */
export function repliesTo(last: Spot, stone: Stone): Floats {
  const at = 2 * last + stone - 1;
  if (replies[at] === 0) replies[at] = byDistance(last, LAST);
  return changetype<Floats>(replies[at]);
}

/** By spot, a factor on the odds of a move by the player who last played at `previous`. */
export function sequelsTo(previous: Spot): Floats {
  if (sequels[previous] === 0) sequels[previous] = byDistance(previous, PREVIOUS);
  return changetype<Floats>(sequels[previous]);
}

export function dropNotes(): void {
  noteCount = 0;
}

export function note(slot: i32, spot: Spot, last: Spot, stone: Stone, surprise: f32): void {
  if (noteCount === MAX_NOTES) return;
  notes[3 * noteCount] = slot;
  notes[3 * noteCount + 1] = spot;
  notes[3 * noteCount + 2] = 2 * last + stone - 1;
  surprises[noteCount++] = surprise;
}

function clamped(x: f32, most: f32): f32 {
  return x > most ? most : x < -most ? -most : x;
}

/** `gains` is by spot: what Black got there in this playout, less the worth of the moves that he spent there. */
export function learn(gains: Floats): void {
  spread(gains);
  if (games < 8) return;
  for (let i = 0; i < noteCount; i++) errors[i] = nearby[notes[3 * i + 1]] - expected[notes[3 * i]];
  for (let i = 0; i < noteCount; i++) {
    const slot = notes[3 * i];
    const spot = notes[3 * i + 1];
    const surprise = surprises[i];
    if (surprise > 0) {
      tries[slot] = min(MEMORY, tries[slot] + 1);
      expected[slot] += (nearby[spot] - expected[slot]) / (tries[slot] + 1);
    }
    const push = clamped(errors[i], MOST_POINTS) * ((notes[3 * i + 2] & 1) + 1 === BLACK ? surprise : -surprise);
    // Lessons fade as they are used, which keeps some variety in the play.
    const kept: f32 = 1 - FADING * abs(surprise);
    squares[slot] = squares[slot] * kept + push * push;
    const pace: f32 = PACE / sqrt(squares[slot] + 4);
    shifts[slot] = clamped(shifts[slot] * kept + pace * push, STRONGEST);
    const row = changetype<Floats>(replies[notes[3 * i + 2]]);
    const before = row[spots + spot];
    row[spots + spot] = clamped(before * kept + REPLY_PACE * push, STRONGEST);
    row[spot] *= exp(row[spots + spot]) / exp(before);
  }
}

/** Fills `nearby`, from a table of sums over rectangles. */
function spread(gains: Floats): void {
  const rate = f32(1) / f32(min(++games, 100));
  const wide = width + 1;
  for (let y = 0; y < height; y++) {
    let row: f32 = 0;
    for (let x = 0; x < width; x++) {
      const spot = (y + 2) * stride + x + 2;
      const surplus = gains[spot] - usual[spot];
      usual[spot] += rate * surplus;
      row += surplus;
      sums[(y + 1) * wide + x + 1] = sums[y * wide + x + 1] + row;
    }
  }
  const whole = sums[height * wide + width];
  nearby[PASS] = whole;
  for (let y = 0; y < height; y++) {
    const top = max(0, y - RADIUS) * wide;
    const bottom = min(height, y + RADIUS + 1) * wide;
    for (let x = 0; x < width; x++) {
      const left = max(0, x - RADIUS);
      const right = min(width, x + RADIUS + 1);
      const near = sums[bottom + right] - sums[bottom + left] - sums[top + right] + sums[top + left];
      nearby[(y + 2) * stride + x + 2] = near + ELSEWHERE * (whole - near);
    }
  }
}
