import type { GoBoard, Point } from "../board/board.ts";
import { actingSign, type Frame } from "../regions/frame.ts";
import type { GoLine } from "../regions/value.ts";

/** A rectangle of the board, with both ends included. */
export interface View {
  readonly left: number;
  readonly right: number;
  readonly top: number;
  readonly bottom: number;
}

/** The points with a margin of one, widened to an edge that is only one further. */
export function viewOf(board: GoBoard, points: readonly Point[]): View {
  const span = (values: readonly number[], length: number): [number, number] => {
    const [low, high] = [Math.min(...values) - 1, Math.max(...values) + 1];
    return [low <= 1 ? 0 : low, high >= length - 2 ? length - 1 : high];
  };
  const shown = points.length > 0 ? points : board.points;
  const [left, right] = span(
    shown.map((point) => board.x(point)),
    board.width,
  );
  const [top, bottom] = span(
    shown.map((point) => board.y(point)),
    board.height,
  );
  return { left, right, top, bottom };
}

/** What a point is in a frame: in the region, spilt into, an empty point that acts as a stone, or none of these. */
export type Role = "region" | "spill" | "black" | "white" | undefined;

export function roleIn(frame: Frame): (point: Point) => Role {
  const { ground, cells, locale } = frame;
  const border = new Set(ground.board.border(cells));
  return (point) => {
    if (cells.includes(point)) return locale.includes(point) ? "region" : "spill";
    if (!border.has(point) || ground.board.at(point) !== 0) return undefined;
    return (["white", undefined, "black"] as const)[actingSign(ground, point) + 1];
  };
}

/** A line as a book prints it: numbers on the first board, and notes for the moves that cannot be shown there. */
export interface Numbered {
  readonly stones: ReadonlyMap<Point, { readonly number: number; readonly sign: number }>;
  readonly notes: readonly string[];
}

export function numbered(board: GoBoard, { moves }: Pick<GoLine, "moves">): Numbered {
  const stones = new Map<Point, { number: number; sign: number }>();
  const notes: string[] = [];
  for (const [i, { colour, point, retake }] of moves.entries()) {
    const number = i + 1;
    if (point === undefined) notes.push(`${number} elsewhere`);
    else if (board.at(point) === 0 && !stones.has(point))
      stones.set(point, { number, sign: colour === "black" ? 1 : -1 });
    else
      notes.push(
        `${number} ${retake ? "retakes after a threat " : ""}at ${stones.get(point)?.number ?? board.name(point)}`,
      );
  }
  return { stones, notes };
}
