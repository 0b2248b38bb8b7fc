// Plays out the move that was made and a better one, counts both, and finds where the points went.
import { COLOURS, type Colour, type GoBoard, moveName, other, type Point, signOf } from "../board/board.ts";
import type { Line } from "../network/line.ts";
import { type Outcome, type Place, placesOf } from "../network/places.ts";
import type { Explanation } from "./mistake.ts";
import type { Moment } from "./moment.ts";

/** The end of a line, as a player would count it. */
export interface Counted {
  readonly moves: readonly string[];
  readonly territory: Readonly<Record<Colour, readonly string[]>>;
  readonly dead: readonly string[];
  /** What each player is sure of: territory and prisoners, or territory and living stones under area scoring. */
  readonly points: Readonly<Record<Colour, number>>;
}

/** Plain data, so that it can go to another thread. */
export interface Contrast {
  readonly played: Counted;
  readonly better: Counted;
  /** A swing is what the better line gives the player there. */
  readonly places: readonly Place[];
  /** The stones that were declared dead, and are off the board in both lines. */
  readonly lifted: readonly string[];
  /** Present on a board of corridors, where the exact gain of each move gives the reason. */
  readonly explained?: Pick<Explanation, "reason" | "why">;
}

/** Ownership beyond this is counted. */
const COUNTED = 0.5;

export function pointsOf(board: GoBoard, moves: readonly string[]): (Point | undefined)[] {
  return moves.map((move) => (move === "pass" ? undefined : board.point(move)));
}

/** The board after each move of a line, and before the first. */
export function boardsAlong(start: GoBoard, player: Colour, moves: readonly (Point | undefined)[]): GoBoard[] {
  const boards = [start];
  for (const [i, point] of moves.entries()) {
    const sign = signOf(i % 2 === 0 ? player : other(player));
    boards.push(point === undefined ? boards[i] : boards[i].play(point, sign).board);
  }
  return boards;
}

function endOf({ position, situation }: Moment, { moves, ownership }: Line): { counted: Counted; outcome: Outcome } {
  const { board, player, declared, scoring } = situation;
  const boards = boardsAlong(board.with(declared.dead, 0), player, moves);
  const end = boards[moves.length];
  const prisoners = { ...position.prisoners };
  const worth = Float32Array.from(end.points, (point) => ownership[point] - end.at(point));
  for (const [i, before] of [board, ...boards.slice(0, -1)].entries()) {
    for (const point of board.points.filter((each) => before.at(each) !== 0 && boards[i].at(each) === 0)) {
      prisoners[before.at(point) > 0 ? "white" : "black"]++;
      worth[point] -= before.at(point);
    }
  }
  const dead = end.points.filter((point) => end.at(point) * ownership[point] < -COUNTED);
  const [black, white] = COLOURS.map((colour) => {
    const sign = signOf(colour);
    const isOwn = (point: Point): boolean => sign * ownership[point] > COUNTED;
    const own = end.points.filter(isOwn);
    // An empty point on the edge of a player's ground will be filled.
    const territory = own.filter(
      (point) => end.at(point) === -sign || (end.at(point) === 0 && end.neighbours(point).every(isOwn)),
    );
    const stones = own.filter((point) => end.at(point) === (scoring === "area" ? sign : -sign)).length;
    const points = territory.length + stones + (scoring === "area" ? 0 : prisoners[colour]);
    return { points, territory: territory.map((point) => end.name(point)) };
  });
  const counted = {
    moves: moves.map((move) => moveName(board, move)),
    territory: { black: black.territory, white: white.territory },
    dead: dead.map((point) => end.name(point)),
    points: { black: black.points, white: white.points },
  };
  return { counted, outcome: { ownership, worth } };
}

export function contrastOf(moment: Moment, played: Line, better: Line): Contrast {
  const { board, player, declared } = moment.situation;
  const [bad, good] = [played, better].map((line) => endOf(moment, line));
  const places = placesOf(board.with(declared.dead, 0), better.outcome ?? good.outcome, played.outcome ?? bad.outcome);
  const isFlipped = (stone: Point): boolean => better.ownership[stone] * played.ownership[stone] < 0;
  return {
    played: bad.counted,
    better: good.counted,
    places: places.map((place) => ({
      ...place,
      swing: signOf(player) * place.swing,
      stones: place.stones.filter(isFlipped),
    })),
    lifted: declared.dead.map((point) => board.name(point)),
  };
}
