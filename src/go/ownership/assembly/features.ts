// Describes a move, from its player's side, as a few words of bits for the patterns to rate.
import {
  BLACK,
  BY_SPOT,
  chain,
  EDGE,
  FEW,
  Floats,
  height,
  Ints,
  inner,
  liberties,
  liberty,
  MAX_SPOTS,
  metEarlier,
  NONE,
  next,
  outer,
  PASS,
  points,
  Spot,
  Stone,
  size,
  steps,
  stones,
  WHITE,
  width,
} from "./board";

/** The stones around the move, with its player as Black. */
export const INNER = 0;
export const OUTER = 1;
/** The colour, liberties and size of each neighbour's chain, then the liberties of each diagonal's. */
export const CHAINS = 2;
/** What the move does: see `describeTactics`. */
export const TACTICS = 3;
/** Whose the point and the eight around it were thought to be, and how much was in doubt nearby. */
export const SETTING = 4;
/** Where the last move stands from here, and which chain that it bears on has a last liberty here. */
export const TAG = 5;
/** The sizes of the chains at stake, more finely: see `describeTactics`. */
export const STAKES = 6;
export const WORDS = 7;
/** A TAG from this up marks one of the last liberties of a chain. */
export const URGENT = 32;

/** The widths in bits of each word's fields, lowest first. A 0 ends the word. */
// biome-ignore format: one word to a line
export const FIELDS: Ints = [
  2, 2, 2, 2, 2, 2, 2, 2, 0,
  2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 0,
  5, 5, 5, 5, 2, 2, 2, 2, 0,
  4, 4, 4, 4, 4, 2, 2, 0,
  4, 4, 2, 2, 2, 2, 2, 2, 2, 2, 0,
  5, 2, 0,
  3, 3, 3, 3, 3, 0,
];

export enum Kind {
  /** Suicide, or the filling of an eye. */
  Barred = 0,
  Ordinary = 1,
  /** A self-atari of several stones, in a shape that leaves one eye when it is captured. */
  Nakade = 2,
  /** Any other self-atari of several stones. In a seki these are all that is left. */
  Reckless = 3,
}

/** Left by `describe`. */
export const words = changetype<Ints>(memory.data(4 * WORDS));
/** By spot: the word TAG, or 0 if the spot has nothing to do with the last move. */
export const tags = changetype<Ints>(memory.data(BY_SPOT));
const tagged = changetype<Ints>(memory.data(BY_SPOT));
let taggedCount = 0;
/** The word SETTING, by player and spot. It stays as it is however the board changes. */
const settings = changetype<Ints>(memory.data(2 * BY_SPOT));
const seen = changetype<Ints>(memory.data(BY_SPOT));
let stamp = 0;
const shape = changetype<Ints>(memory.data(4 * 8));

/** A chain's neighbours are looked at along this many of its stones. */
const WALKED = 20;
/** The bounds between the grades of ownership that the patterns tell apart. */
const GRADES: Floats = [-0.96, -0.85, -0.6, -0.25, 0.25, 0.6, 0.85, 0.96];

export function forgetOwners(): void {
  memory.fill(changetype<usize>(settings), 0, 2 * BY_SPOT);
}

/** `owners` is by spot, from −1 for White to 1 for Black. */
export function noteOwners(owners: Floats): void {
  for (let point = 0; point < width * height; point++) {
    const spot = points[point];
    let doubt: f32 = 1 - abs(owners[spot]);
    for (let i = 0; i < 20; i++) if (stones[spot + steps[i]] !== EDGE) doubt += 1 - abs(owners[spot + steps[i]]);
    for (let player = 0; player < 2; player++) {
      const sign: f32 = player === 0 ? 1 : -1;
      let setting = 1 | (min(15, 1 + i32(doubt)) << 4);
      for (let i = 0; i < GRADES.length; i++) setting += i32(sign * owners[spot] > GRADES[i]);
      for (let i = 0; i < 8; i++) {
        const owner = sign * owners[spot + steps[i]];
        if (stones[spot + steps[i]] !== EDGE) setting |= (owner > 0.7 ? 1 : owner < -0.7 ? 2 : 3) << (8 + 2 * i);
      }
      settings[player * MAX_SPOTS + spot] = setting;
    }
  }
}

/** Tags the spots near the move just played, and the last liberties of the chains that it bears on. */
export function follow(last: Spot): void {
  for (let i = 0; i < taggedCount; i++) tags[tagged[i]] = 0;
  taggedCount = 0;
  if (last === PASS || chain[last] === 0) return;
  for (let i = 0; i < 20; i++) if (stones[last - steps[i]] === NONE) tag(last - steps[i], i + 1);
  const attacker = stones[last];
  for (let i = 0; i < 4; i++) {
    if (stones[last + steps[i]] !== 3 - attacker || metEarlier(last, i)) continue;
    const victim = chain[last + steps[i]];
    tagLiberties(victim, FEW, 2);
    if (liberties[victim] > 2) continue;
    let spot = victim;
    do {
      for (let j = 0; j < 4; j++) {
        if (stones[spot + steps[j]] === attacker) tagLiberties(chain[spot + steps[j]], liberties[victim], 3);
      }
      spot = next[spot];
    } while (spot !== victim);
  }
  tagLiberties(chain[last], FEW, 1);
}

function tag(spot: Spot, bits: i32): void {
  if (tags[spot] === 0) tagged[taggedCount++] = spot;
  if (tags[spot] < URGENT) tags[spot] |= bits;
}

function tagLiberties(head: i32, most: i32, why: i32): void {
  if (liberties[head] <= most) for (let i = 0; i < liberties[head]; i++) tag(liberty(head, i), why * URGENT);
}

function sizeClass(stoneCount: i32): i32 {
  return i32(stoneCount > 1) + i32(stoneCount > 3);
}

/** 1, 2, 3 to 4, 5 to 8 and so on, as 1 to 7; and 0 for none. */
function magnitude(stoneCount: i32): i32 {
  return stoneCount === 0 ? 0 : min(7, 33 - clz(stoneCount - 1));
}

function seenBy(stone: Stone, bits: i32): i32 {
  return stone === BLACK ? bits : ((bits & 0x555555) << 1) | ((bits >> 1) & 0x555555);
}

/** Fills `words` for a move on an empty spot, unless it is barred. */
export function describe(spot: Spot, stone: Stone): Kind {
  const around = seenBy(stone, inner[spot]);
  if ((around & 0x55) === 0x55 && isEye(spot, around)) return Kind.Barred;
  let chains = 0;
  for (let i = 0; i < 4; i++) {
    const near = chain[spot + steps[i]];
    const code = 1 + 12 * i32(stones[near] !== stone) + 3 * min(liberties[near] - 1, FEW) + sizeClass(size[near]);
    const diagonal = liberties[chain[spot + steps[4 + i]]];
    chains |= (select(code, 0, near !== 0) << (5 * i)) | (select(diagonal, 0, diagonal <= FEW) << (20 + 2 * i));
  }
  words[INNER] = around;
  words[OUTER] = seenBy(stone, outer[spot]);
  words[CHAINS] = chains;
  words[SETTING] = settings[(stone - 1) * MAX_SPOTS + spot];
  words[TAG] = tags[spot];
  return describeTactics(spot, stone);
}

/** For a spot with only the player's stones next to it: whether they are one chain, or cannot be cut apart. */
function isEye(spot: Spot, around: i32): bool {
  let first = 0;
  let alone = true;
  let cuts = 0;
  let edge = 0;
  let atari = false;
  for (let i = 0; i < 4; i++) {
    const own = chain[spot + steps[i]];
    const corner = (around >> (8 + 2 * i)) & 3;
    if (corner === WHITE) cuts++;
    else if (corner === EDGE) edge = 1;
    if (own === 0) continue;
    if (first !== 0 && own !== first) alone = false;
    first = own;
    if (liberties[own] === 1) atari = true;
  }
  return alone || (cuts + edge < 2 && !atari);
}

/** The liberties that a move's chain would have, with 4 for more. A capture is taken to free its neighbours only. */
function libertiesAfter(spot: Spot, stone: Stone): i32 {
  seen[spot] = ++stamp;
  let count = 0;
  for (let i = 0; i < 4; i++) {
    const near = spot + steps[i];
    const its = chain[near];
    if (stones[near] === stone) {
      if (liberties[its] > FEW + 1) return 4;
      if (liberties[its] > FEW) count += FEW * sight(its);
      else for (let j = 0; j < liberties[its]; j++) count += sight(liberty(its, j));
    } else if (stones[near] === NONE || liberties[its] === 1) count += sight(near);
  }
  return min(count, 4);
}

/** 1 the first time that a spot is met under this stamp, and then 0. */
function sight(spot: Spot): i32 {
  const first = i32(seen[spot] !== stamp);
  seen[spot] = stamp;
  return first;
}

/**
 * TACTICS holds: the liberties and size of the new chain, and the same if the opponent played here; how an enemy chain
 * put in atari can flee, and the same for one's own if the opponent played here; the liberties on both sides of a race
 * that the move is in; and how many chains of each colour meet here.
 * STAKES holds the sizes of: what is captured; the player's and the opponent's chains here that are short of liberties;
 * the player's chain in the race; and the new chain, if it is short of liberties.
 */
function describeTactics(spot: Spot, stone: Stone): Kind {
  const mine = libertiesAfter(spot, stone);
  if (mine === 0) return Kind.Barred;
  let mySize = 1;
  let yourSize = 1;
  let myChains = 0;
  let yourChains = 0;
  let taken = 0;
  let attack = 0;
  let danger = 0;
  let race = 0;
  let myWeak = 0;
  let yourWeak = 0;
  let racer = 0;
  for (let i = 0; i < 4; i++) {
    const near = chain[spot + steps[i]];
    if (near === 0 || metEarlier(spot, i)) continue;
    if (stones[near] === stone) {
      mySize += size[near];
      myChains++;
      if (liberties[near] <= 2) myWeak += size[near];
      if (liberties[near] === 2) danger = max(danger, flight(near, spot, liberties[weakestNeighbour(near)]));
      continue;
    }
    yourSize += size[near];
    yourChains++;
    if (liberties[near] > FEW) continue;
    const rival = weakestNeighbour(near);
    if (liberties[near] === 1) taken += size[near];
    else yourWeak += size[near];
    if (liberties[near] === 2) attack = max(attack, flight(near, spot, liberties[rival]));
    if (size[rival] <= racer) continue;
    racer = size[rival];
    race = 3 * (liberties[near] - 1) + liberties[rival];
  }
  const yours = libertiesAfter(spot, 3 - stone);
  words[TACTICS] =
    (3 * mine + sizeClass(mySize)) |
    ((3 * yours + sizeClass(yourSize)) << 4) |
    (attack << 8) |
    (danger << 12) |
    (race << 16) |
    (min(myChains, 3) << 20) |
    (min(yourChains, 3) << 22);
  words[STAKES] =
    magnitude(taken) |
    (magnitude(myWeak) << 3) |
    (magnitude(yourWeak) << 6) |
    (magnitude(racer) << 9) |
    (magnitude(mine <= 2 ? mySize : 0) << 12);
  if (mine > 1 || mySize === 1 || taken > 0) return Kind.Ordinary;
  return isNakade(spot, stone, mySize) ? Kind.Nakade : Kind.Reckless;
}

/** For a chain with two liberties, of which `filled` is taken: from 1 if it gets away easily to 12 if it is lost. */
function flight(head: i32, filled: Spot, weakest: i32): i32 {
  const after = weakest === 1 ? 4 : max(1, libertiesAfter(liberty(head, 0) + liberty(head, 1) - filled, stones[head]));
  return 1 + 3 * (4 - after) + sizeClass(size[head]);
}

/** The enemy chain next to this one with the fewest liberties, and of those the largest; 0 if none has FEW or fewer. */
function weakestNeighbour(head: i32): i32 {
  const enemy = 3 - stones[head];
  let weakest = 0;
  let least = FEW << 12;
  let spot = head;
  for (let left = min(size[head], WALKED); left > 0; left--) {
    for (let i = 0; i < 4; i++) {
      const near = chain[spot + steps[i]];
      const strength = select((liberties[near] << 12) - size[near], least, stones[near] === enemy);
      weakest = select(near, weakest, strength < least);
      least = min(least, strength);
    }
    spot = next[spot];
  }
  return weakest;
}

/** Whether the chain that a move makes, of `count` stones, has a vital point. */
function isNakade(spot: Spot, stone: Stone, count: i32): bool {
  if (count <= 3 || count > 6) return count <= 3;
  seen[spot] = ++stamp;
  shape[0] = spot;
  let found = 1;
  let contacts = 0;
  let most = 0;
  for (let done = 0; done < found; done++) {
    let degree = 0;
    for (let i = 0; i < 4; i++) {
      const near = shape[done] + steps[i];
      if (stones[near] !== stone && near !== spot) continue;
      degree++;
      if (sight(near) === 1) shape[found++] = near;
    }
    contacts += degree;
    most = max(most, degree);
  }
  // One stone touches all the others, or all but the far corner of a square.
  return most === count - 1 || (most === count - 2 && contacts === 2 * count);
}
