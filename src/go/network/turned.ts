// A network's errors differ with the way up that it sees the board. A search shows it each position another way up, so
// that they cancel out.
import { GoBoard, type Point } from "../board/board.ts";
import { turn } from "../board/situation.ts";
import type { Asking, Glance, Question } from "./network.ts";

export function* turnedGlance({ seen, guess }: Question, symmetry: number): Asking<Glance> {
  const { board, player } = seen;
  const { width, height, to } = turn(board, symmetry);
  const from: Point[] = [];
  for (const [point, image] of to.entries()) from[image] = point;
  const stones = (sign: number): Point[] => to.filter((_, point) => board.at(point) === sign);
  const [ko, lastMove, previousMove] = [seen.ko, seen.lastMove, seen.previousMove].map((point) =>
    point === undefined ? undefined : to[point],
  );
  const turned = GoBoard.empty(width, height).with(stones(1), 1).with(stones(-1), -1);
  const glance = yield { seen: { board: turned, player, ko, lastMove, previousMove }, guess };
  return {
    ...glance,
    ownership: glance.ownership.map((_, point) => glance.ownership[to[point]]),
    priors: glance.priors.map(({ point, chance }) => ({
      point: point === undefined ? undefined : from[point],
      chance,
    })),
  };
}
