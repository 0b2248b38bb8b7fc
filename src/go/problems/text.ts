// A problem, its answer and an attempt at it, as the command prints them.
import { Rational } from "../../base/rational.ts";
import { tableText } from "../../base/table.ts";
import { points } from "../../ko/wording.ts";
import { colourLetter, colourName, GoBoard, other } from "../board/board.ts";
import { diagram } from "../report/text.ts";
import { viewOf } from "../report/view.ts";
import { leadText, wrapped } from "../report/wording.ts";
import type { GoProblemAttempt } from "./attempt.ts";
import type { GoProblemLine, GoProblemMistake } from "./mistake.ts";
import type { GoProblem } from "./problem.ts";
import { changesTable, countText, gainsText, lossText, numberedLine, titledLines } from "./wording.ts";

function paragraph(text: string): string {
  return wrapped(text, 100).join("\n");
}

export function problemText({ rows, komi }: GoProblem): string {
  const board = GoBoard.ofRows(rows);
  const task = `Black (X) to play and win by half a point. Japanese rules; komi ${points(Rational.parse(komi))}.`;
  return `${task}\n\n${diagram(board, viewOf(board, [])).join("\n")}`;
}

export function answerText({ line }: GoProblem, tempting: readonly GoProblemMistake[]): string {
  const moves = line.map(({ player, move, only }) => `${colourLetter(player)}:${move}${only ? "!" : ""}`);
  return [
    `${paragraph(moves.join(" "))}\nOnly dame are then left. Where there is a !, every other move loses (exact).`,
    ...tempting.map((mistake) => paragraph(`${lossText(mistake)} ${mistake.why}`)),
    `--try ${tempting[0].move} plays that move out beside the right one, and counts both.`,
  ].join("\n\n");
}

function lineText(board: GoBoard, title: string, line: GoProblemLine): string {
  const { stones, notes } = numberedLine(board, line);
  const picture = diagram(board, viewOf(board, []), (point) => stones.get(point)?.number.toString());
  const noted = notes.length > 0 ? [notes.join("; ")] : [];
  return [`${title}. ${countText(line)}.`, ...picture, ...noted, paragraph(`Gains: ${gainsText(line)}.`)].join("\n");
}

function mistakeText(mistake: GoProblemMistake): string[] {
  const board = GoBoard.ofRows(mistake.rows);
  return [
    ...titledLines(mistake).map(([title, line]) => lineText(board, title, line)),
    ...(mistake.wrong ? [`Where the points went:\n${tableText(changesTable(mistake))}`] : []),
  ];
}

/** It does not give away Black's next move. */
export function attemptText({ moves, score, next }: GoProblemAttempt): string {
  const blocks = moves.flatMap(({ player, move, mistake }, i) => {
    const head = `${i + 1}. ${colourName(player)}:`;
    if (!mistake) return [`${head} ${move} loses nothing.`];
    return [paragraph(`${head} ${lossText(mistake)} ${mistake.why}`), ...mistakeText(mistake)];
  });
  if (score === undefined) return blocks.join("\n\n");
  const result = `${leadText(Rational.parse(score))} (exact)`;
  const turn = other(moves.at(-1)?.player ?? "white") === "white" ? `White answers ${next}.` : "Black is to play.";
  return [...blocks, next ? `Best play now ends ${result}. ${turn}` : `Only dame are left: ${result}.`].join("\n\n");
}
