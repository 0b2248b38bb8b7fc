// A plain board that can take moves back, and the ladders on it.

export type Ints = StaticArray<i32>;
export type Bytes = StaticArray<i8>;

/** An index into a board with a border one deep. No point has spot 0, so that stands for none. */
export type Spot = i32;
export const MAX_SPOTS = 54 * 54;
export const BY_SPOT = 4 * MAX_SPOTS;
/** The player to move is 1 and the other is −1. */
export const EDGE: i8 = 2;

export const stones = changetype<Bytes>(memory.data(MAX_SPOTS));
export const steps = changetype<Ints>(memory.data(16));

/** Left by `flood`: the spots that it reached, and the empty ones beside them. */
export const members = changetype<Ints>(memory.data(BY_SPOT));
export let memberCount = 0;
export const liberties = changetype<Ints>(memory.data(BY_SPOT));
const seen = changetype<Ints>(memory.data(BY_SPOT));
let stamp = 0;

/** A ladder that needs more moves than this to be tried is taken to fail. */
const MOST_TRIES = 400;
let tries = 0;
/** Each change to the board: its spot, and what stood there. */
const changes = changetype<Ints>(memory.data(4 * BY_SPOT + 8 * MOST_TRIES));
export let changeCount = 0;
/** Left by `play`: where the next move may not retake. */
let retake: Spot = 0;
const MOST_ESCAPES = 8;
const escapes = changetype<Ints>(memory.data(4 * MOST_ESCAPES * (MOST_TRIES + 2)));

/** Finds what is joined to `from` and like it. For a chain, returns its liberties, but stops at `enough` of them. */
export function flood(from: Spot, enough: i32): i32 {
  const stone = stones[from];
  seen[from] = ++stamp;
  members[0] = from;
  memberCount = 1;
  let free = 0;
  for (let done = 0; done < memberCount && free < enough; done++) {
    for (let i = 0; i < 4; i++) {
      const near = members[done] + steps[i];
      if (seen[near] === stamp) continue;
      seen[near] = stamp;
      if (stones[near] === stone) members[memberCount++] = near;
      else if (stones[near] === 0) liberties[free++] = near;
    }
  }
  return min(free, enough);
}

function put(spot: Spot, stone: i8): void {
  changes[changeCount++] = 4 * spot + stones[spot] + 1;
  stones[spot] = stone;
}

/** Goes back to when `changeCount` was `count`. */
export function undo(count: i32): void {
  while (changeCount > count) {
    const change = changes[--changeCount];
    stones[change >> 2] = i8((change & 3) - 1);
  }
}

/** Plays on an empty spot. Returns the liberties of the stone's chain, up to 4; a suicide has none. */
export function play(spot: Spot, stone: i8): i32 {
  put(spot, stone);
  let taken = 0;
  for (let i = 0; i < 4; i++) {
    if (stones[spot + steps[i]] !== -stone || flood(spot + steps[i], 1) > 0) continue;
    for (let k = 0; k < memberCount; k++) put(members[k], 0);
    taken += memberCount;
  }
  const free = flood(spot, 4);
  retake = taken === 1 && memberCount === 1 && free === 1 ? liberties[0] : 0;
  return free;
}

/** Whether the chain at `prey`, which is in atari, is lost although its player moves. A ko counts as an escape. */
function cannotFlee(prey: Spot, depth: i32): bool {
  const stone = stones[prey];
  flood(prey, 2);
  const first = depth * MOST_ESCAPES;
  let last = first;
  escapes[last++] = liberties[0];
  // The floods below overwrite `members`, so its enemies are listed first.
  const enemies = changetype<Ints>(memory.data(BY_SPOT));
  let enemyCount = 0;
  for (let k = 0; k < memberCount; k++) {
    for (let i = 0; i < 4; i++) {
      if (stones[members[k] + steps[i]] === -stone && enemyCount < MAX_SPOTS)
        enemies[enemyCount++] = members[k] + steps[i];
    }
  }
  for (let k = 0; k < enemyCount && last < first + MOST_ESCAPES; k++) {
    if (flood(enemies[k], 2) !== 1) continue;
    let at = first;
    while (at < last && escapes[at] !== liberties[0]) at++;
    if (at === last) escapes[last++] = liberties[0];
  }
  for (let at = last - 1; at >= first; at--) {
    if (++tries > MOST_TRIES) return false;
    const count = changeCount;
    let flees = play(escapes[at], stone) > 0;
    if (flees && retake === 0) {
      const free = flood(prey, 3);
      const a = liberties[0];
      const b = liberties[1];
      flees = free > 2 || (free === 2 && !chases(prey, a, depth + 1) && !chases(prey, b, depth + 1));
    }
    undo(count);
    if (flees) return false;
  }
  return true;
}

function chases(prey: Spot, atari: Spot, depth: i32): bool {
  const count = changeCount;
  const works = play(atari, -stones[prey]) > 0 && flood(prey, 2) === 1 && cannotFlee(prey, depth);
  undo(count);
  return works;
}

/** Whether a chain in atari is lost even if its player moves first. */
export function isCaught(prey: Spot): bool {
  tries = 0;
  return cannotFlee(prey, 0);
}

/** Whether an atari at `atari` captures a chain that has two liberties. */
export function startsLadder(prey: Spot, atari: Spot): bool {
  tries = 0;
  return chases(prey, atari, 0);
}
