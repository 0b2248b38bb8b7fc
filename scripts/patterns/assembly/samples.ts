// Turns the moves of a game into choices to learn from: the move played, and a sample of those that were not.
import {
  BY_SPOT,
  chain,
  Ints,
  inner,
  ko,
  NONE,
  PASS,
  restore,
  Spot,
  Stone,
  size,
  spots,
  steps,
  stones,
} from "../../../src/go/ownership/assembly/board";
import { describe, follow, Kind, noteOwners, tags, WORDS, words } from "../../../src/go/ownership/assembly/features";
import { distance } from "../../../src/go/ownership/assembly/patterns";
import { begin, finish, owners, restart, tally } from "../../../src/go/ownership/assembly/playout";
import { random } from "../../../src/go/ownership/assembly/random";

/** A move is its words, then its distances to the last two moves with the sixteenths of a move that it stands for. */
export const MOVE = WORDS + 1;
/** How many of the moves far from the last one are drawn: of those that touch both colours, and of the others. */
const RIVALS = 14;
const OTHERS = 7;
const MAP_PLAYOUTS = 18;

/** Each is 1 if the player passed, and then its moves, with the one played first. */
export const choices: Ints[] = [];
const scratch = changetype<Ints>(memory.data(MOVE * BY_SPOT));
let length = 0;
const pool = changetype<Ints>(memory.data(BY_SPOT));

export function below(bound: i32): i32 {
  return min(bound - 1, i32(random() * f32(bound)));
}

/** Whether no dame is left between large chains, so that the next move would have been a pass. */
export function isComplete(): bool {
  for (let spot = 0; spot < spots; spot++) {
    let beside = 0;
    for (let i = 0; i < 4 && stones[spot] === NONE; i++) {
      if (size[chain[spot + steps[i]]] > 4) beside |= stones[spot + steps[i]];
    }
    if (beside === 3) return false;
  }
  return true;
}

/** Plays the position out, for an ownership map that the features then go on reading. */
export function makeMap(stone: Stone, last: Spot, previous: Spot): void {
  begin(false);
  for (let spot = 0; spot < spots; spot++) tally[spot] = 0;
  for (let i = 0; i < MAP_PLAYOUTS; i++) {
    restart();
    finish(stone, last, previous, false, false);
  }
  restore();
  for (let spot = 0; spot < spots; spot++) owners[spot] = f32(tally[spot]) / f32(MAP_PLAYOUTS);
  noteOwners(owners);
}

function add(spot: Spot, stone: Stone, last: Spot, previous: Spot, sixteenths: i32): bool {
  if (describe(spot, stone) === Kind.Barred) return false;
  for (let i = 0; i < WORDS; i++) scratch[length++] = words[i];
  scratch[length++] = distance(spot, last) | (distance(spot, previous) << 5) | (sixteenths << 10);
  return true;
}

export function record(played: Spot, stone: Stone, last: Spot, previous: Spot): void {
  follow(last);
  scratch[0] = i32(played === PASS);
  length = 1;
  if (played !== PASS && !add(played, stone, last, previous, 16)) return;
  for (let rivals = 0; rivals < 2; rivals++) {
    let count = 0;
    for (let spot = 0; spot < spots; spot++) {
      if (stones[spot] !== NONE || spot === played || spot === ko) continue;
      const black = inner[spot] & 0x5555;
      const white = (inner[spot] >> 1) & 0x5555;
      if (i32((black & ~white) !== 0 && (white & ~black) !== 0) !== rivals) continue;
      if (tags[spot] !== 0) add(spot, stone, last, previous, 16);
      else pool[count++] = spot;
    }
    const drawn = min(count, rivals === 1 ? RIVALS : OTHERS);
    for (let i = 0; i < drawn; i++) {
      const at = i + below(count - i);
      add(pool[at], stone, last, previous, (16 * count) / drawn);
      pool[at] = pool[i];
    }
  }
  const choice = new StaticArray<i32>(length);
  memory.copy(changetype<usize>(choice), changetype<usize>(scratch), 4 * length);
  choices.push(choice);
}
