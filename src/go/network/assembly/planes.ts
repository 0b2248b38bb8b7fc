// What the network is told of a position: some bits for each point, from the side of the player to move.
import {
  BY_SPOT,
  Bytes,
  changeCount,
  EDGE,
  flood,
  Ints,
  isCaught,
  liberties,
  MAX_SPOTS,
  memberCount,
  members,
  play,
  Spot,
  startsLadder,
  steps,
  stones,
  undo,
} from "./ladder";

// The bits. scripts/network reads them too, so a change here needs a new fit.
const ON_BOARD = 0;
/** Five each: a stone whose chain has 1, 2, 3, 4 or more liberties. */
const OWN_STONE = 1;
const OTHER_STONE = 6;
const KO = 11;
const LAST = 12;
const PREVIOUS = 13;
/** A stone that can be caught in a ladder, and a move that catches one of the other player's. */
const LADDERED = 14;
const LADDER = 15;
/** Four each: a stone played here would have 0, 1, 2 or 3 liberties. */
const OWN_MOVE = 16;
const OTHER_MOVE = 20;
export const PLANES = 24;

export let width = 0;
export let height = 0;
/** By point: 1 for the player to move and −1 for the other. The host fills it. */
export const given = changetype<Bytes>(memory.data(MAX_SPOTS));
/** By point. */
export const planes = changetype<Ints>(memory.data(BY_SPOT));
/** By point: the first point of its chain, or of its empty area. */
export const parts = changetype<Ints>(memory.data(BY_SPOT));

export function spotOf(point: i32): Spot {
  return (point / width + 1) * (width + 2) + (point % width) + 1;
}

function pointOf(spot: Spot): i32 {
  return (spot / (width + 2) - 1) * width + (spot % (width + 2)) - 1;
}

function mark(point: i32, plane: i32): void {
  if (point >= 0) planes[point] |= 1 << plane;
}

function describePart(point: i32): void {
  const spot = spotOf(point);
  const stone = stones[spot];
  const free = flood(spot, MAX_SPOTS);
  let isLaddered = stone !== 0 && free === 1 && isCaught(spot);
  for (let i = 0; i < 2 && stone !== 0 && free === 2; i++) {
    flood(spot, MAX_SPOTS);
    const atari = liberties[i];
    if (!startsLadder(spot, atari)) continue;
    isLaddered = true;
    if (stone < 0) mark(pointOf(atari), LADDER);
  }
  if (stone !== 0 && free <= 2) flood(spot, MAX_SPOTS);
  for (let k = 0; k < memberCount; k++) {
    const member = pointOf(members[k]);
    parts[member] = point;
    if (stone !== 0) mark(member, (stone > 0 ? OWN_STONE : OTHER_STONE) + max(1, min(free, 5)) - 1);
    if (isLaddered) mark(member, LADDERED);
  }
}

function describeMove(point: i32, stone: i8, plane: i32): void {
  const count = changeCount;
  const free = play(spotOf(point), stone);
  undo(count);
  if (free < 4) mark(point, plane + free);
}

/** Fills `planes` and `parts` from `given`. A point that is absent is −1. */
export function describe(columns: i32, rows: i32, ko: i32, last: i32, previous: i32): void {
  width = columns;
  height = rows;
  steps[0] = -width - 2;
  steps[1] = -1;
  steps[2] = 1;
  steps[3] = width + 2;
  memory.fill(changetype<usize>(stones), EDGE, (width + 2) * (height + 2));
  for (let point = 0; point < width * height; point++) {
    stones[spotOf(point)] = given[point];
    planes[point] = 1 << ON_BOARD;
    parts[point] = -1;
  }
  for (let point = 0; point < width * height; point++) {
    if (parts[point] < 0) describePart(point);
    if (given[point] !== 0) continue;
    describeMove(point, 1, OWN_MOVE);
    describeMove(point, -1, OTHER_MOVE);
  }
  mark(ko, KO);
  mark(last, LAST);
  mark(previous, PREVIOUS);
}

/** After `describe`. */
export function isLegal(point: i32): bool {
  return given[point] === 0 && (planes[point] & ((1 << KO) | (1 << OWN_MOVE))) === 0;
}
