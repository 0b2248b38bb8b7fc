// The groups whose fate matters and is not to be trusted. Playouts that agree can all be wrong, so their agreement is
// not enough: the reader also tries to kill each living group that is short of room, and to save each dead one.
import { type Chain, type Colour, colourOf, type GoBoard, type Point, type Sign } from "../board/board.ts";
import { unconditionallyAlive } from "../board/safety.ts";
import type { Situation } from "../board/situation.ts";
import { livingStones, meanOver } from "../ownership/groups.ts";
import type { Ownership } from "../ownership/playouts.ts";
import { ownershipIn } from "../ownership/source.ts";
import { LARGE, type Reader } from "../reader/reader.ts";
import { CRAMPED, groupOf, ONE_EYE } from "../reader/space.ts";
import { chainsAt } from "../regions/frame.ts";
import type { Forecast } from "./forecast.ts";

/** Stones whose fate is not proved, with much hanging on it. */
export interface Doubt {
  readonly colour: Colour;
  readonly stones: readonly Point[];
  /** About how many points lie between their living and their dying. */
  readonly stake: number;
  /**
   * The playouts differ on them; or their fate hangs on who plays there first; or the reader can overturn what the
   * playouts take for granted; or they die in a capturing race that is not read out; or a region's search contradicts
   * the playouts.
   */
  readonly why: "playouts" | "move" | "reader" | "race" | "search";
  /** The percentage of the playouts in which they lived, unless the doubt is a search's. */
  readonly lives?: number;
}

/** Smaller chains, and doubts about fewer points, are ordinary endgame plays; unless the players have passed. */
const LEAST = { stones: 3, stake: 12 };
const LEAST_AT_END = { stones: 2, stake: 6 };

/** The groups among the `unsure` points. */
function groupsAmong(board: GoBoard, unsure: (point: Point) => boolean): Pick<Doubt, "colour" | "stones" | "stake">[] {
  return [1, -1].flatMap((sign) =>
    board
      .components((point) => unsure(point) && board.at(point) !== -sign)
      .map((area) => {
        const stones = area.filter((point) => board.at(point) === sign);
        const near = area.filter((point) => board.neighbours(point).every((p) => unsure(p) || board.at(p) === sign));
        return { colour: colourOf(sign), stones, stake: 2 * new Set([...stones, ...near]).size };
      }),
  );
}

/** The stones that the verdict has alive, and those whose fate is proved or declared. */
interface Fates {
  readonly living: ReadonlySet<Point>;
  readonly known: ReadonlySet<Point>;
}

/** The groups whose fate the reader can overturn by moving first. */
function overturned(board: GoBoard, { living, known }: Fates, reader: Reader): Omit<Doubt, "why">[] {
  const seen = new Set(known);
  return board.chains().flatMap((chain) => {
    if (seen.has(chain.stones[0]) || chain.stones.length < LEAST.stones) return [];
    const lives = living.has(chain.stones[0]);
    const { points, room, main } = groupOf(board, chain, (stone) => living.has(stone));
    const isKnown = points.some((point) => seen.has(point) && board.at(point) === chain.sign);
    const stones = points.filter((point) => board.at(point) === chain.sign);
    for (const stone of stones) seen.add(stone);
    if (isKnown || (lives ? room.length > CRAMPED : main.liberties.length < 2)) return [];
    const walls = new Set([...living].filter((stone) => !stones.includes(stone)));
    const loser = (lives ? -chain.sign : chain.sign) as Sign;
    return reader.decides(board, main, loser, walls)
      ? [{ colour: colourOf(chain.sign), stones, stake: 2 * points.length }]
      : [];
  });
}

/**
 * The large dead chains that are not proved dead, beside a large chain that has no room to live unless it captures them.
 * Playouts run such a race to its end even where it is a seki.
 */
function unreadRaces(board: GoBoard, { living, known }: Fates, reader: Reader): Omit<Doubt, "why">[] {
  const isLarge = ({ stones }: Chain): boolean => stones.length >= LARGE && !known.has(stones[0]);
  return board.chains().flatMap((chain) => {
    if (living.has(chain.stones[0]) || !isLarge(chain)) return [];
    const { points } = groupOf(board, chain, (stone) => living.has(stone));
    const stones = points.filter((point) => board.at(point) === chain.sign);
    const isRival = (rival: Chain): boolean =>
      rival.sign !== chain.sign &&
      isLarge(rival) &&
      groupOf(board, rival, (stone) => living.has(stone) || stones.includes(stone)).room.length <= ONE_EYE;
    const isUnread = chainsAt(board, stones).some(isRival) && reader.life(board, chain, living).fate !== "dead";
    return isUnread ? [{ colour: colourOf(chain.sign), stones, stake: 2 * points.length }] : [];
  });
}

/** The most that is at stake first. `ownership` is the verdict's, and `passed` says that the players have ended the game. */
export function doubtsOf(
  situation: Situation,
  forecast: Forecast,
  ownership: Ownership,
  passed: boolean,
  reader: Reader,
): Doubt[] {
  const { board, declared } = situation;
  const fates = {
    living: livingStones(board, ownership),
    known: new Set([...unconditionallyAlive(board), ...declared.alive, ...declared.dead]),
  };
  const least = passed ? LEAST_AT_END : LEAST;
  const others = [forecast.inTurn, forecast.outOfTurn].map(ownershipIn);
  const varies = groupsAmong(board, (point) => Math.abs(forecast.ownership[point]) < 0.7);
  const turns = groupsAmong(board, (point) => others.some((other) => other[point] * ownership[point] < -0.25));
  const all = [
    ...varies
      .filter(({ stones, stake }) => stones.length >= LEAST.stones && stake >= LEAST.stake)
      .map((group) => ({ ...group, why: "playouts" }) as const),
    ...turns.map((group) => ({ ...group, why: "move" }) as const),
    ...overturned(board, fates, reader).map((group) => ({ ...group, why: "reader" }) as const),
    ...unreadRaces(board, fates, reader).map((group) => ({ ...group, why: "race" }) as const),
  ].filter(({ stones, stake }) => stones.length >= least.stones && stake >= least.stake);
  return all
    .filter(({ stones }, i) => !all.slice(0, i).some((earlier) => earlier.stones.some((p) => stones.includes(p))))
    .map((doubt) => {
      const lives = Math.round(50 + 50 * board.at(doubt.stones[0]) * meanOver(forecast.ownership, doubt.stones));
      return { ...doubt, lives };
    })
    .sort((a, b) => b.stake - a.stake);
}
