// The diagrams of a mistake: its two lines, and the position to try again.
import { type GoBoard, other, type Point, signOf } from "../../go/board/board.ts";
import type { GameRecord } from "../../go/read/game-record.ts";
import { viewOf } from "../../go/report/view.ts";
import { boardsAlong, pointsOf } from "../../go/review/contrast.ts";
import type { ReviewedLine, ReviewedMove } from "../../go/review/move.ts";
import { boardPanel, type Painter, stone, tile } from "./goban.ts";
import { type Child, element } from "./markup.ts";
import { COLOURS, label, svgDocument } from "./svg.ts";

/** The position before a mistake. */
export interface Scene {
  readonly board: GoBoard;
  readonly lastMove: Point | undefined;
  readonly move: ReviewedMove;
}

export function sceneOf(record: GameRecord, move: ReviewedMove): Scene {
  const { board, lastMove } = record.after(move.number - 1);
  return { board: board.with(board.pointList(move.lines?.lifted.join() ?? ""), 0), lastMove, move };
}

function inkOn(sign: number): string {
  return sign > 0 ? COLOURS.paper : COLOURS.ink;
}

function ring({ board, lastMove }: Scene, point: Point, x: number, y: number): Child {
  const stroke = inkOn(board.at(point));
  const isLast = point === lastMove && board.at(point) !== 0;
  return isLast && element("circle", { cx: x, cy: y, r: 5, fill: "none", stroke, "stroke-width": 1.5 });
}

function drawn(board: GoBoard, title: string, under: Painter, over: Painter): string {
  const { width, height, content } = boardPanel(board, viewOf(board, []), under, over);
  return svgDocument(width + 4, height + 4, title, content);
}

/**
 * A line as it ends, with numbered stones, the count's marks, and shade where the two lines differ. What is there only for
 * some of its steps is in a group with `data-from` and `data-to`, so that a page can step through it.
 */
export function lineSvg(scene: Scene, line: ReviewedLine, title: string): string {
  const { board, move } = scene;
  const moves = pointsOf(board, line.moves);
  const boards = boardsAlong(board, move.player, moves);
  const last = moves.length;
  const during = (from: number, to: number, ...children: Child[]): Child =>
    element("g", { "data-from": from, "data-to": to, visibility: to < last ? "hidden" : undefined }, children);
  const until = (point: Point, from: number): number => {
    const gone = boards.findIndex((each, step) => step > from && each.at(point) === 0);
    return gone < 0 ? last : gone - 1;
  };
  const taken = board.points.filter((point) => board.at(point) !== 0 && until(point, 0) < last);
  const swings = new Map(move.account?.flatMap(({ points, swing }) => points.map((name) => [name, swing] as const)));
  const under: Painter = (point, x, y) => {
    const swing = swings.get(board.name(point));
    return swing !== undefined && tile(x, y, swing > 0 ? COLOURS.neutral : COLOURS.right, 0.35);
  };
  const over: Painter = (point, x, y) => {
    const name = board.name(point);
    const played = moves.map((each, i) => {
      const sign = signOf(i % 2 === 0 ? move.player : other(move.player));
      const number = label(x, y, `${i + 1}`, { fill: inkOn(sign), "font-weight": "bold", "font-size": 14 });
      return each === point && during(i + 1, until(point, i + 1), stone(x, y, sign), number);
    });
    const owner = line.territory.black.includes(name) ? 1 : line.territory.white.includes(name) ? -1 : 0;
    const corner = moves.includes(point) && boards[last].at(point) !== 0 ? 4 : -4;
    const square = { x: x + corner, y: y + corner, width: 8, height: 8, fill: inkOn(-owner), stroke: COLOURS.muted };
    return [
      taken.includes(point) && during(0, until(point, 0), stone(x, y, board.at(point))),
      ring(scene, point, x, y) && during(0, 0, ring(scene, point, x, y)),
      played,
      owner !== 0 && during(last, last, element("rect", square)),
    ];
  };
  return drawn(board.with(taken, 0), title, under, over);
}

/** Each empty point has a target with its name in `data-point`. */
export function puzzleSvg(scene: Scene, title: string): string {
  const { board, move } = scene;
  const over: Painter = (point, x, y) => [
    ring(scene, point, x, y),
    board.at(point) === 0 &&
      element("g", { "data-point": board.name(point), opacity: 0 }, stone(x, y, signOf(move.player))),
  ];
  return drawn(board, title, () => undefined, over);
}
