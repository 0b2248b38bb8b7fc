// From an ownership map to the fate of each group.
import type { Chain, GoBoard, Point } from "../board/board.ts";
import { divided, type Situation } from "../board/situation.ts";
import type { Reader } from "../reader/reader.ts";
import type { Ownership } from "./playouts.ts";

/** Ownership beyond this is taken for granted. */
export const SURE = 0.8;
const MOST_LIBERTIES = 8;
/** In points. */
const EYE = 6;

export function meanOver(ownership: Ownership, points: readonly Point[]): number {
  return points.reduce((sum, point) => sum + ownership[point], 0) / points.length;
}

/** From −1 if the chain surely dies to 1 if it surely lives. */
export function vitality(ownership: Ownership, { sign, stones }: Chain): number {
  return sign * meanOver(ownership, stones);
}

/** The stones of the chains that live more often than not. */
export function livingStones(board: GoBoard, ownership: Ownership): Set<Point> {
  return new Set(board.chains().flatMap((chain) => (vitality(ownership, chain) > 0 ? chain.stones : [])));
}

/** Whether either player would put several of his own stones in atari by playing at `point`. */
export function isStandoff(board: GoBoard, point: Point): boolean {
  const touches = (sign: number): boolean => board.neighbours(point).some((next) => board.at(next) === sign);
  if (board.at(point) !== 0 || !touches(1) || !touches(-1)) return false;
  return ([1, -1] as const).every((sign) => {
    const { board: after, captured, lost } = board.play(point, sign);
    return captured.length + lost.length === 0 && after.chain(point).liberties.length === 1;
  });
}

/** Whether it shares a liberty with an enemy chain that has only two, and so may be unable to close in. */
function holdsOff(board: GoBoard, { sign, liberties }: Chain): boolean {
  const attackers = board.border(liberties).filter((point) => board.at(point) === -sign);
  const isShort = (chain: Chain): boolean => chain.stones.length > 2 && chain.liberties.length === 2;
  return liberties.length > 1 && attackers.some((point) => isShort(board.chain(point)));
}

/**
 * Playouts misjudge sekis, dead shapes and capturing races. So wherever chains that are not sure to live are shut in a
 * small space, they and their weak neighbours are put to a proof. Returns the owner of each point that this decides,
 * and the points of the sekis and of the fights that the map had wrong.
 */
function provedOwners(
  board: GoBoard,
  ownership: Ownership,
  safe: ReadonlySet<Point>,
  reader: Reader,
): { owners: Map<Point, number>; misread: Point[] } {
  const chains = board.chains();
  const stonesOf = (chosen: readonly Chain[]): Set<Point> => new Set(chosen.flatMap((chain) => chain.stones));
  const unsure = stonesOf(chains.filter((chain) => vitality(ownership, chain) <= SURE));
  const walls = new Set(
    board.points.filter((point) => safe.has(point) || (board.at(point) !== 0 && !unsure.has(point))),
  );
  const isInFight = ({ sign, stones, liberties }: Chain): boolean =>
    unsure.has(stones[0]) ||
    board.border([...stones, ...liberties]).filter((p) => unsure.has(p) && board.at(p) !== sign).length >= 2;
  const standoffs = board.points.filter((point) => isStandoff(board, point));
  const owners = new Map<Point, number>();
  const misread: Point[] = [];
  const living = new Set<Point>(safe);
  for (const chain of chains) {
    const { sign, stones, liberties } = chain;
    if (safe.has(stones[0]) || liberties.length > MOST_LIBERTIES) continue;
    // A lone stone is the playouts' business, unless they have it dead where it may be in a seki.
    if (stones.length === 1 && !(vitality(ownership, chain) < -SURE && holdsOff(board, chain))) continue;
    const fate =
      isInFight(chain) || liberties.some((point) => standoffs.includes(point))
        ? reader.life(board, chain, walls).fate
        : undefined;
    const owner = fate === "alive" ? sign : -sign;
    if (fate === "alive") for (const point of stones) living.add(point);
    if (!fate || owner * meanOver(ownership, stones) > SURE) continue;
    for (const point of liberties) if (owner * ownership[point] < 0 && !owners.has(point)) owners.set(point, 0);
    for (const point of stones) owners.set(point, owner);
    // A living chain must still be free to capture what is in its eyes.
    const isEye = (liberty: Point): boolean =>
      fate === "alive" && board.flood([liberty], (point) => board.at(point) !== sign).length <= EYE;
    if (owner * meanOver(ownership, stones) < 0) misread.push(...liberties.filter((point) => !isEye(point)));
  }
  // A standoff between living chains is a seki, which one careless move would lose.
  misread.push(
    ...standoffs.filter((point) => board.neighbours(point).every((p) => board.at(p) === 0 || living.has(p))),
  );
  return { owners, misread };
}

/** Playouts also overrate invasions. Ground that one player's living stones enclose, and that is mostly his, is his. */
function enclose(board: GoBoard, ownership: Ownership): void {
  const living = livingStones(board, ownership);
  for (const area of board.components((point) => !living.has(point))) {
    const border = board.border(area);
    const mean = meanOver(ownership, area);
    const sign = Math.sign(mean);
    if (Math.abs(mean) < 0.3 || border.some((point) => board.at(point) !== sign)) continue;
    if (border.length === 0 || sign * meanOver(ownership, border) < 0.6) continue;
    for (const point of area) ownership[point] = sign * Math.max(0.9, sign * ownership[point]);
  }
}

/** What is declared overrules any map. */
export function declare({ board, declared }: Situation, ownership: Ownership): void {
  for (const point of declared.alive) ownership[point] = board.at(point);
  for (const point of declared.dead) ownership[point] = -board.at(point);
}

/** What is known of a situation whatever its playouts say. */
export interface Knowledge {
  /** Where playouts are not to play, since they could only go wrong. */
  readonly misread: readonly Point[];
  /** Corrects a map in place, and returns it. */
  correct(ownership: Ownership): Ownership;
}

/** What is declared, and what can be proved with a first opinion to say where to look. */
export function knowledgeOf(situation: Situation, opinion: Ownership, reader: Reader): Knowledge {
  const { board, safe } = divided(situation);
  const { owners, misread } = provedOwners(board, opinion, safe, reader);
  const correct = (ownership: Ownership): Ownership => {
    for (const [point, owner] of owners) ownership[point] = owner;
    for (const point of safe) ownership[point] = board.at(point);
    declare(situation, ownership);
    enclose(board, ownership);
    return ownership;
  };
  return { misread, correct };
}
