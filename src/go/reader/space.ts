// The space in which a chain's life is decided: its eyes, its friends, and the chains that it may be in a race with.
import type { Chain, GoBoard, Point } from "../board/board.ts";

/** An empty area up to this size is taken whole. */
const EYE_SPACE = 9;
/** A wall with no more room than this may be in a race or a seki with the target. */
export const ONE_EYE = 6;

/**
 * At most `most` empty points, and the chains among them; or nothing, if the chain's own liberties and eyes are more.
 * `walls` are stones that are thought safe, and are left out unless the fight is for nearly all their liberties.
 */
export function spaceOf(board: GoBoard, target: Chain, walls: ReadonlySet<Point>, most: number): Point[] {
  let space = new Set<Point>();
  const take = ({ stones, liberties }: Chain, largest: number): boolean => {
    const areas = liberties.map((liberty) => board.flood([liberty], (point) => board.at(point) === 0));
    const more = new Set([
      ...space,
      ...stones,
      ...liberties,
      ...areas.filter(({ length }) => length <= largest).flat(),
    ]);
    if (board.emptiesIn([...more]) <= most) space = more;
    return space === more;
  };
  const isLiving = (stone: Point): boolean => walls.has(stone) || target.stones.includes(stone);
  if (!take(target, most) && !take(target, EYE_SPACE)) return [];
  for (let ring = 0; ring < 3; ring++) {
    const near = board.border([...space]).flatMap((point) => (board.at(point) === 0 ? [] : [board.chain(point)]));
    for (const chain of near.sort((a, b) => a.liberties.length - b.liberties.length)) {
      const outside = chain.liberties.filter((point) => !space.has(point)).length;
      const isHemmedIn = (): boolean =>
        chain.liberties.length <= target.liberties.length + 1 &&
        (outside <= Number(ring === 0) || groupOf(board, chain, isLiving).room.length <= ONE_EYE);
      if (space.has(chain.stones[0]) || (walls.has(chain.stones[0]) && !isHemmedIn())) continue;
      if (!take(chain, EYE_SPACE)) take(chain, 0);
    }
  }
  return [...space];
}

/** A group with no more room than this is not taken to live without a proof. */
export const CRAMPED = 8;

/** Chains of one colour that share their ground, which is the `room` that the opponent's living stones do not touch. */
export interface Group {
  readonly points: readonly Point[];
  readonly room: readonly Point[];
  /** The largest chain. */
  readonly main: Chain;
}

export function groupOf(board: GoBoard, { sign, stones }: Chain, isLiving: (stone: Point) => boolean): Group {
  const isHostile = (point: Point): boolean => board.at(point) === -sign && isLiving(point);
  const isShared = (point: Point): boolean => board.at(point) === 0 && board.neighbours(point).some(isHostile);
  const points = board.flood(stones, (point) => !isHostile(point) && !isShared(point));
  const own = new Set(points.filter((point) => board.at(point) === sign));
  const [largest] = board.components((point) => own.has(point)).sort((a, b) => b.length - a.length);
  return { points, room: points.filter((point) => !own.has(point)), main: board.chain(largest[0]) };
}
