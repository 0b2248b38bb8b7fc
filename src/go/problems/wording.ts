// The words and figures of a mistake that the command and the browser app share.
import { Rational } from "../../base/rational.ts";
import type { Table } from "../../base/table.ts";
import { points } from "../../ko/wording.ts";
import { colourLetter, colourName, type GoBoard } from "../board/board.ts";
import { type Numbered, numbered } from "../report/view.ts";
import { leadText } from "../report/wording.ts";
import type { GoProblemLine, GoProblemMistake } from "./mistake.ts";

/** `F8 loses 1 (exact).` */
export function lossText({ move, loss, wrong }: GoProblemMistake): string {
  return `${move === "pass" ? "A pass" : move} loses ${wrong ? `${loss} (exact)` : `at least ${loss}`}.`;
}

/** The mistake's lines with their titles, the refutation first. */
export function titledLines({ move, better, right, wrong }: GoProblemMistake): [string, GoProblemLine][] {
  const after = (name: string): string => (name === "pass" ? "a pass" : name);
  const best: [string, GoProblemLine] = [`Best, after ${after(better)}`, right];
  return wrong ? [[`After ${after(move)}`, wrong], best] : [best];
}

/** `Black 7, White 7, komi 1/2: W+1/2`. */
export function countText({ black, white, score }: GoProblemLine): string {
  const margin = Rational.parse(score);
  return `Black ${black}, White ${white}, komi ${points(Rational.of(black - white).subtract(margin))}: ${leadText(margin)}`;
}

/** Each move with its gain: `B:E6(1)`. */
export function gainsText({ moves }: GoProblemLine): string {
  return moves
    .map(({ player, move, gain }) => `${colourLetter(player)}:${move}(${points(Rational.parse(gain))})`)
    .join(", ");
}

export function numberedLine(board: GoBoard, { moves }: GoProblemLine): Numbered {
  const steps = moves.map(({ player, move }) => ({
    colour: player,
    point: move === "pass" ? undefined : board.point(move),
    retake: false,
    captured: [],
  }));
  const { stones, notes } = numbered(board, { moves: steps });
  // These lines are of the whole board, which has no elsewhere.
  return { stones, notes: notes.map((note) => note.replace("elsewhere", "passes")) };
}

/** Where the points went. Its last column adds up to the loss. */
export function changesTable({ player, move, better, changes }: GoProblemMistake): Table {
  return {
    columns: ["points of", "at", `after ${move}`, `after ${better}`, "loss"],
    rows: changes.map(({ at, owner, right, wrong }) => [
      colourName(owner),
      at,
      wrong,
      right,
      points(Rational.of(owner === player ? right - wrong : wrong - right)),
    ]),
  };
}
