// A board of safe walls, read as a sum. Between the walls lie territories and corridors, and every point of either
// touches its owner's wall. His stones there are safe, so the opponent can neither live nor start a ko, and a stone that
// is shut in is worth two points whether or not it is taken off.
import type { GoBoard, Point, Sign } from "../board/board.ts";
import { unconditionallyAlive } from "../board/safety.ts";

export const LONGEST_CORRIDOR = 5;

/** A territory, a corridor, or what play has made of one. */
export interface Region {
  readonly owner: Sign;
  /** All its points when the board was read. */
  readonly area: readonly Point[];
  /** What is still open, from the mouth inwards. The mouth is empty, and alone touches the opponent's wall. */
  readonly open: readonly Point[];
  /** For each open point, `.` or an `o` for a stone of the opponent's. */
  readonly contents: string;
  /** The owner's territory and prisoners in the rest. */
  readonly secured: number;
}

/** What the owner scores by shutting in these contents. */
export function worth(contents: string): number {
  return contents.length + contents.replaceAll(".", "").length;
}

/** What stays open once the opponent has played at the mouth, which rescues the stones next to it. */
export function pushed(contents: string): string {
  return contents.replace(/^\.o*/, "");
}

/** Whether there is more to play for than a dame. */
export function isHot({ open }: Region): boolean {
  return open.length > 1;
}

function contentsOf(board: GoBoard, points: readonly Point[]): string {
  return points.map((point) => (board.at(point) === 0 ? "." : "o")).join("");
}

function regionOf(board: GoBoard, area: readonly Point[], safe: ReadonlySet<Point>): Region | undefined {
  const touches = (point: Point, sign: number): boolean =>
    board.neighbours(point).some((next) => safe.has(next) && board.at(next) === sign);
  const owner = ([1, -1] as const).find((sign) =>
    area.every((point) => touches(point, sign) && board.at(point) !== sign),
  );
  if (!owner) return undefined;
  const mouths = area.filter((point) => touches(point, -owner));
  if (mouths.length === 0) return { owner, area, open: [], contents: "", secured: worth(contentsOf(board, area)) };
  if (mouths.length > 1 || area.length > LONGEST_CORRIDOR) return undefined;
  const path = board.flood(mouths, (point) => !safe.has(point));
  const isLink = (point: Point, i: number): boolean =>
    board.neighbours(point).every((next) => safe.has(next) || next === path[i - 1] || next === path[i + 1]);
  return path.every(isLink) ? { owner, area, open: path, contents: contentsOf(board, path), secured: 0 } : undefined;
}

/** Undefined unless stones that can never be captured cut the whole board into territories and corridors. */
export function regionsOf(board: GoBoard): Region[] | undefined {
  const safe = unconditionallyAlive(board);
  const regions = board.components((point) => !safe.has(point)).map((area) => regionOf(board, area, safe));
  return regions.every((region) => region !== undefined) ? regions : undefined;
}

export function regionAt(regions: readonly Region[], point: Point): Region {
  return regions.find(({ area }) => area.includes(point)) as Region;
}

/** After a legal move in the region that leaves the walls safe. */
export function playedIn(region: Region, point: Point, sign: Sign): Region {
  const { owner, open, contents, secured } = region;
  const depth = open.indexOf(point);
  // In territory the owner fills a point, and the opponent gives a prisoner.
  if (depth < 0) return { ...region, secured: secured + (sign === owner ? -1 : 1) };
  const [outer, inner] = [contents.slice(0, depth), contents.slice(depth + 1)];
  if (sign === owner)
    return { ...region, open: open.slice(0, depth), contents: outer, secured: secured + worth(inner) };
  const left = depth === 0 ? pushed(contents) : `${outer}o${inner}`;
  return { ...region, open: open.slice(open.length - left.length), contents: left };
}

/** The regions in the same order, after a move or a pass. */
export function played(regions: readonly Region[], point: Point | undefined, sign: Sign): readonly Region[] {
  if (point === undefined) return regions;
  return regions.map((region) => (region.area.includes(point) ? playedIn(region, point, sign) : region));
}
