// A value for a region that the search cannot finish. Playouts inside its frame give each player's move, and the four
// results after those two moves. These make a game two moves deep, whose mean and temperature are the estimate.
import { Rational } from "../../base/rational.ts";
import { COLOURS, type Colour, other, type Point, signOf } from "../board/board.ts";
import { dameValue, type Scoring } from "../board/rules.ts";
import { Playouts } from "../ownership/playouts.ts";
import { assumedAlive, type Frame, fixedSign } from "./frame.ts";
import { Scale } from "./value.ts";

/** Figures to the nearest half point, which are not proved. */
export interface GoEstimate {
  readonly count: Rational;
  readonly miai: Rational;
  /** Undefined where the player would rather not play. */
  readonly best: Readonly<Record<Colour, Point | undefined>>;
  /** Set if the moves are those of KataGo's policy. */
  readonly movesBy?: "katago";
}

/** The playouts that find a player's move, and those that then give each result. */
const LEARNING = 120;
const SCORING = 24;

/** An estimate is given to the nearest half point. */
export function inHalves(points: number): Rational {
  return Rational.of(Math.round(2 * points), 2);
}

/** For one player: his move, and the territory score after it if the opponent moves next, and if he himself does. */
function line(frame: Frame, player: Colour, effort: number): { move?: Point; answered: number; followed: number } {
  const { ground, cells, locale } = frame;
  const { board } = ground;
  const inside = new Set(cells);
  const alive = [...ground.alive, ...assumedAlive(frame).flatMap((chain) => chain.stones)];
  const playouts = new Playouts({ board, player, scoring: "territory", declared: { alive, dead: [] } }, 0);
  playouts.rely(
    Float32Array.from(board.points, (point) =>
      inside.has(point) && locale.includes(point) ? 0 : fixedSign(ground, point),
    ),
    board.points.filter((point) => !inside.has(point)),
  );
  for (let i = 0; i < LEARNING * effort; i++) playouts.score();
  const [move] = [...playouts.chances()].sort((a, b) => b[1] - a[1])[0];
  const result = (first: Colour): number => {
    const scores = Array.from({ length: Math.ceil(SCORING * effort) }, () => {
      const { score, owned } = playouts.play(first, move);
      return owned.reduce((rest, sign, point) => (inside.has(point) ? rest : rest - sign), score);
    });
    const middle = scores.sort((a, b) => a - b).slice(scores.length >> 2, scores.length - (scores.length >> 2));
    return middle.reduce((sum, score) => sum + score, 0) / middle.length;
  };
  return { move, answered: result(other(player)), followed: result(player) };
}

/** `effort` is a share of the usual number of playouts. */
export function estimateOf(frame: Frame, scoring: Scoring, effort: number): GoEstimate {
  const lines = COLOURS.map((colour) => line(frame, colour, effort));
  // A player's scaffold at tax t: his move is answered until the tax passes what his follow-up gains.
  const scaffold = (side: number, t: number): number => {
    const { answered, followed } = lines[side];
    const sign = signOf(COLOURS[side]);
    return answered + sign * (Math.min(t, Math.max(0, (sign * (followed - answered)) / 2)) - t);
  };
  let t = 0;
  while (scaffold(0, t) - scaffold(1, t) > 0.25) t += 0.125;
  return {
    count: new Scale(frame, scoring).count(inHalves((scaffold(0, t) + scaffold(1, t)) / 2)),
    miai: inHalves(t).add(dameValue(scoring)),
    best: { black: lines[0].move, white: lines[1].move },
  };
}
