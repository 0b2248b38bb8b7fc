import { type Colour, GoBoard, type Point } from "./board.ts";
import type { Declared } from "./position.ts";
import type { Scoring } from "./rules.ts";
import { unconditionallyAlive } from "./safety.ts";

/** All that best play from a position depends on. */
export interface Situation {
  readonly board: GoBoard;
  readonly player: Colour;
  readonly scoring: Scoring;
  /** Where the player may not retake a ko just now. */
  readonly ko?: Point;
  readonly lastMove?: Point;
  readonly previousMove?: Point;
  /** Whole chains. */
  readonly declared: Declared;
}

/** A situation with its dead stones lifted, and with all the stones that are known to be safe. */
export interface Divided extends Omit<Situation, "declared"> {
  readonly safe: ReadonlySet<Point>;
}

/** By Benson's test, and by what is declared. */
export function divided({ declared, ...situation }: Situation): Divided {
  const board = situation.board.with(declared.dead, 0);
  return { ...situation, board, safe: new Set([...unconditionallyAlive(board), ...declared.alive]) };
}

/** A situation turned, and with the colours swapped if `sign` is −1. */
export interface Turned {
  readonly situation: Situation;
  readonly sign: number;
  /** For each point of the original board, the point that it has become; and the other way. */
  readonly to: readonly Point[];
  readonly from: readonly Point[];
}

/** One of a board's eight rotations and reflections, by the lowest three bits of `symmetry`: its size, and where each point goes. */
export function turn(board: GoBoard, symmetry: number): { width: number; height: number; to: Point[] } {
  const [width, height] = symmetry & 4 ? [board.height, board.width] : [board.width, board.height];
  const to = board.points.map((point) => {
    const x = symmetry & 1 ? board.width - 1 - board.x(point) : board.x(point);
    const y = symmetry & 2 ? board.height - 1 - board.y(point) : board.y(point);
    return symmetry & 4 ? x * width + y : y * width + x;
  });
  return { width, height, to };
}

function turned(situation: Situation, symmetry: number): Turned {
  const { board, player, declared } = situation;
  const sign = player === "black" ? 1 : -1;
  const { width, height, to } = turn(board, symmetry);
  const from = board.points.sort((a, b) => to[a] - to[b]);
  const all = (points: readonly Point[]): Point[] => points.map((point) => to[point]).sort((a, b) => a - b);
  const stones = (own: number): Point[] => all(board.points.filter((point) => board.at(point) === own));
  const [ko, lastMove, previousMove] = [situation.ko, situation.lastMove, situation.previousMove].map((point) =>
    point === undefined ? undefined : to[point],
  );
  return {
    situation: {
      board: GoBoard.empty(width, height).with(stones(sign), 1).with(stones(-sign), -1),
      player: "black",
      scoring: situation.scoring,
      ...{ ko, lastMove, previousMove },
      declared: { alive: all(declared.alive), dead: all(declared.dead) },
    },
    ...{ sign, to, from },
  };
}

/**
 * The one form, with Black to play, that a situation shares with its rotations, reflections and colour swaps. What is
 * worked out on that form cannot depend on which way up the board was, even if it is random or cut short.
 */
export function canonical(situation: Situation): Turned {
  const forms = Array.from({ length: 8 }, (_, symmetry) => turned(situation, symmetry));
  const keys = forms.map(({ situation: { board, ...rest } }) => `${board} ${JSON.stringify(rest)}`);
  return forms[keys.indexOf(keys.toSorted()[0])];
}
