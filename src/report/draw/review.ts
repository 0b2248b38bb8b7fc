// A review's graph.
import { Rational } from "../../base/rational.ts";
import type { ReviewedPosition } from "../../go/review/move.ts";
import { lossText, moveTitle } from "../../go/review/report.ts";
import type { GoReview } from "../../go/review/review.ts";
import { type Child, element } from "./markup.ts";
import { COLOURS, label, line, polyline, roundTicks, svgDocument } from "./svg.ts";

/** Where the moves lie across the graph, so that a click can be turned into a move. */
export const REVIEW_PLOT = { left: 56, width: 640, whole: 712 };
const SCORE = { top: 44, height: 170 };
const HEAT = { top: 250, height: 80 };
const SMALL = { "font-size": 12, fill: COLOURS.muted };

/** Whole numbers that cover the values. */
function scaleOver(
  values: readonly number[],
  { top, height }: typeof SCORE,
  steps: number,
): { ticks: number[]; y: (value: number) => number } {
  const [least, most] = [Math.min(0, ...values), Math.max(1, ...values)];
  const step = roundTicks(most - least, steps)[1];
  const [low, high] = [Math.floor(least / step), Math.ceil(most / step)];
  const ticks = Array.from({ length: high - low + 1 }, (_, i) => (low + i) * step);
  return { ticks, y: (value) => top + height * (1 - (value / step - low) / (high - low)) };
}

/** The score and the temperature after each move. */
export function reviewSvg({ from, to, moves, end }: GoReview): string {
  const { left, width, whole } = REVIEW_PLOT;
  const x = (move: number): number => left + (width * (move - from + 1)) / (to - from + 1);
  const positions: readonly ReviewedPosition[] = end ? [...moves, end] : moves;
  const series = (field: "score" | "temperature"): [number, number][] =>
    positions.flatMap(({ [field]: value }, i): [number, number][] =>
      value === null ? [] : [[from - 1 + i, Rational.parse(value).toNumber()]],
    );
  const panel = (
    points: [number, number][],
    box: typeof SCORE,
    title: string,
    name: (tick: number) => string,
    stroke: string,
  ): [Child, (value: number) => number] => {
    const { ticks, y } = scaleOver(
      points.map(([, value]) => value),
      box,
      box.height / 30,
    );
    const drawn = [
      label(left, box.top - 14, title, { "text-anchor": "start", "font-weight": "bold" }),
      ticks.map((tick) => [
        line(left, y(tick), left + width, y(tick), { stroke: tick === 0 ? COLOURS.muted : COLOURS.rule }),
        label(left - 8, y(tick), name(tick), { ...SMALL, "text-anchor": "end" }),
      ]),
      polyline(
        points.map(([move, value]) => [x(move), y(value)]),
        { stroke, "stroke-width": 2 },
      ),
    ];
    return [drawn, y];
  };
  const about = positions.every(({ scoreExact }) => scoreExact) ? "exact" : "estimated";
  const lead = (tick: number): string => (tick === 0 ? "even" : `${tick > 0 ? "B" : "W"}+${Math.abs(tick)}`);
  const scores = series("score");
  const [score, y] = panel(scores, SCORE, `Final score with best play (${about})`, lead, COLOURS.left);
  const [heat] = panel(series("temperature"), HEAT, "Temperature (estimated)", String, COLOURS.neutral);
  const mark = (cx: number, cy: number, exact: boolean, r = 5): Child =>
    element("circle", {
      cx,
      cy,
      r,
      fill: exact ? COLOURS.right : COLOURS.paper,
      stroke: COLOURS.right,
      "stroke-width": 2,
    });
  const heights = new Map(scores);
  const mistakes = moves.map((move) => {
    const height = heights.get(move.number) ?? heights.get(move.number - 1);
    if (!move.reason || height === undefined) return undefined;
    const r = 3 + Math.min(5, Rational.parse(move.loss as string).toNumber());
    return element(
      "g",
      {},
      element("title", {}, `${moveTitle(move)} loses ${lossText(move)}`),
      mark(x(move.number), y(height), move.exact, r),
    );
  });
  const bottom = HEAT.top + HEAT.height;
  const step = roundTicks(to - from + 1, 10)[1];
  const numbers = Array.from({ length: to - from + 2 }, (_, i) => from - 1 + i).filter((move) => move % step === 0);
  return svgDocument(
    whole,
    bottom + 46,
    "The score and the temperature, move by move",
    score,
    heat,
    mistakes,
    numbers.map((move) => label(x(move), bottom + 14, `${move}`, SMALL)),
    label(left + width / 2, bottom + 34, "after move", SMALL),
    [true, false].map((exact, i) => [
      mark(left + 420 + 100 * i, SCORE.top - 14, exact),
      label(left + 430 + 100 * i, SCORE.top - 14, exact ? "exact loss" : "estimated loss", {
        ...SMALL,
        "text-anchor": "start",
      }),
    ]),
  );
}
