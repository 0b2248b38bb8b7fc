import { opponent, playerName } from "../base/player.ts";
import { counted } from "../base/text.ts";
import { type Part, partText } from "../short/position.ts";
import type { SumMove, Theory } from "../short/theory.ts";
import { treeText } from "../short/trees.ts";
import { LONGEST_LINE, type Solution, type Solved } from "./solve.ts";

/** A part as text that reads back as the same game under a theory. */
const textOf = (part: Part, theory: Theory): string => (theory.readsTrees ? treeText : partText)(part);

/** `all` says that the solution lists every winning move. */
export function solutionJson(
  { first, wins, draws, score, moves, line }: Solution,
  { theory }: Solved,
  shown: { all?: boolean; line?: boolean },
): object {
  const moveJson = ({ player, index, from, to }: SumMove): object => ({
    player,
    part: index + 1,
    from: textOf(from, theory),
    to: textOf(to, theory),
  });
  return {
    first,
    wins,
    draws,
    score,
    move: moves.length > 0 ? moveJson(moves[0]) : undefined,
    moves: shown.all ? moves.map(moveJson) : undefined,
    line: shown.line ? line.map(moveJson) : undefined,
  };
}

export function solutionText({ first, wins, draws, score, moves, line }: Solution, { theory, parts }: Solved): string {
  const target = ({ index, from, to }: SumMove): string =>
    `${parts.length > 1 ? `part ${index + 1} from ${textOf(from, theory)} ` : ""}to ${textOf(to, theory)}`;
  const lines = [`${playerName(first)} moving first ${wins ? "wins" : draws ? "draws" : "loses"}`];
  if (score !== undefined) lines[0] += ` with a score of ${score}`;
  if (moves.length === 1) lines[0] += `, by moving ${target(moves[0])}`;
  if (moves.length > 1) {
    lines[0] += `, by any of ${counted(moves.length, "move")}:`;
    for (const move of moves) lines.push(`  ${target(move)}`);
  }
  for (const [i, move] of line.entries()) {
    lines.push(`  ${`${i + 1}.`.padStart(3)} ${playerName(move.player).padEnd(5)} ${target(move)}`);
  }
  const last = line.at(-1);
  if (last && ((draws && theory.hasCycles) || line.length === LONGEST_LINE)) lines.push("      and so on");
  else if (last) lines.push(`      ${playerName(opponent(last.player))} has no move`);
  return lines.join("\n");
}
