// Proves territories. Benson's test passes only chains that need no answer to any move. Here their owner may answer: the
// reader shows that he keeps every point of a group and its eyes, whatever happens outside. Those points can then be
// filled with safe stones, which changes no score by area, and the rest of the board falls apart between them.
import type { Point, Sign } from "../board/board.ts";
import type { Divided } from "../board/situation.ts";
import { livingStones } from "../ownership/groups.ts";
import type { Ownership } from "../ownership/playouts.ts";
import type { Reader } from "../reader/reader.ts";
import { chainsAt } from "../regions/frame.ts";

/** In empty points: what one proof takes in, and the largest area that leaves the whole board any hope of a proof. */
const MOST_AT_ONCE = 18;
const LARGEST_AREA = 22;

/**
 * The situation with the territories that are proved filled in with safe stones, or undefined if there are none. The
 * ko threats in them are lost. `ownership` only says which proofs to try.
 */
export function withTerritories(situation: Divided, ownership: Ownership, reader: Reader): Divided | undefined {
  let { board } = situation;
  const safe = new Set(situation.safe);
  const living = livingStones(board, ownership);
  const areas = board.components((point) => !living.has(point) && !safe.has(point));
  if (areas.some((area) => board.emptiesIn(area) > LARGEST_AREA)) return undefined;
  const start = board;
  for (const sign of [1, -1] as Sign[]) {
    const isOwn = (area: readonly Point[]): boolean => start.border(area).every((point) => start.at(point) === sign);
    const closed = areas
      .filter((area) => isOwn(area) && !area.includes(situation.ko as Point))
      .sort((a, b) => a.length - b.length);
    const wallsOf = (area: readonly Point[]): Point[] => chainsAt(start, area).flatMap((chain) => chain.stones);
    const proves = (together: readonly (readonly Point[])[]): boolean => {
      const points = [...new Set(together.flatMap((area) => [...area, ...wallsOf(area)]))].filter((p) => !safe.has(p));
      if (board.emptiesIn(points) > MOST_AT_ONCE || !reader.holds(board, sign, points, safe)) return false;
      board = board.with(points, sign);
      for (const point of points) safe.add(point);
      return true;
    };
    // The small areas first, since the life that they give shortens the other proofs.
    for (const area of closed) {
      if (safe.has(area[0])) continue;
      const walls = wallsOf(area);
      const partner = closed.find((each) => each !== area && wallsOf(each).some((point) => walls.includes(point)));
      if (partner && !walls.some((point) => safe.has(point))) proves([area, partner]);
      else proves([area]);
    }
  }
  return board === start ? undefined : { ...situation, board, safe };
}
