// A line of play to the end, and its count.
import { Rational } from "../../base/rational.ts";
import type { Point, Sign } from "../board/board.ts";
import { played, type Region, regionAt } from "./corridors.ts";
import { type CorridorSolver, opposite } from "./solver.ts";

export interface Step {
  readonly mover: Sign;
  /** Undefined for a pass. */
  readonly point: Point | undefined;
  /** How far the move shifts the count in the mover's favour. The count at the end is the score. */
  readonly gain: Rational;
  /** Where the mover would go on, if this is a push and leaves more than a dame. */
  readonly next: Point | undefined;
}

export interface Line {
  readonly steps: readonly Step[];
  /** The regions when only dame are left. */
  readonly end: readonly Region[];
}

/** Where a push at the mouth would go on, unless only a dame is left there. */
function followUp(regions: readonly Region[], point: Point | undefined, mover: Sign): Point | undefined {
  if (point === undefined) return undefined;
  const region = regionAt(regions, point);
  if (region.owner === mover || region.open[0] !== point) return undefined;
  const [{ open }] = played([region], point, mover);
  return open.length > 1 ? open[0] : undefined;
}

export function stepOf(
  regions: readonly Region[],
  point: Point | undefined,
  mover: Sign,
  solver: CorridorSolver,
): Step {
  const gain = point === undefined ? Rational.ZERO : solver.gain(regionAt(regions, point), point, mover);
  return { mover, point, gain, next: followUp(regions, point, mover) };
}

/** Of the best moves, the first of `wanted` that is among them, or else the one that gains most. */
export function bestStep(
  regions: readonly Region[],
  mover: Sign,
  wanted: readonly (Point | undefined)[],
  solver: CorridorSolver,
): Step | undefined {
  const steps = solver.best(regions, mover).map((point) => stepOf(regions, point, mover, solver));
  const preferred = wanted.flatMap((point) => steps.filter((step) => step.point === point));
  return preferred.at(0) ?? steps.sort((a, b) => b.gain.compare(a.gain)).at(0);
}

/**
 * `first`, and then best play. Where several moves are best, a player answers a sente, or else plays as he does in
 * `model`. So the line shows what its moves mean, and differs from the model only where it must.
 */
export function lineAfter(
  start: readonly Region[],
  first: Step,
  model: readonly Pick<Step, "mover" | "point">[],
  solver: CorridorSolver,
): Line {
  const steps: Step[] = [];
  let regions = start;
  for (let step: Step | undefined = first; step; ) {
    const threat: Point | undefined = isSente(regions, step, solver) ? step.next : undefined;
    const replier: Sign = opposite(step.mover);
    const familiar: Step["point"][] = model.filter(({ mover }) => mover === replier).map(({ point }) => point);
    steps.push(step);
    regions = played(regions, step.point, step.mover);
    step = bestStep(regions, replier, [threat, ...familiar], solver);
  }
  return { steps, end: regions };
}

/** Whether a move is sente in its own region: it leaves a larger play there than there was. */
export function isSente(regions: readonly Region[], { point, mover, next }: Step, solver: CorridorSolver): boolean {
  if (point === undefined || next === undefined) return false;
  const region = regionAt(regions, point);
  return solver.miai(played([region], point, mover)[0]).compare(solver.miai(region)) > 0;
}
