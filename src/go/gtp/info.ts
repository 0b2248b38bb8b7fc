// One line of an analysis, as Leela Zero or KataGo would write it.
import { moveName, signOf } from "../board/board.ts";
import type { Rating } from "./analysis.ts";
import type { Thought } from "./player.ts";
import type { AnalysisRequest } from "./request.ts";

export function infoLine(rated: readonly Rating[], thought: Thought, request: AnalysisRequest): string {
  const { board, player } = thought.play.situation;
  const isKata = request.dialect === "kata";
  // Sabaki may tell the dialects apart by the decimal point, so even 0 and 1 have one.
  const share = (value: number): string => (isKata ? value.toFixed(4) : `${Math.round(10_000 * value)}`);
  const standing = ({ winrate, lead, deviation }: Rating): string => {
    const score = ` scoreMean ${lead.toFixed(2)} scoreStdev ${deviation.toFixed(2)} scoreLead ${lead.toFixed(2)}`;
    return `winrate ${share(winrate)}${isKata ? score : ""}`;
  };
  const parts = rated.map((rating, order) => {
    const { visits, winrate, prior } = rating;
    const least = Math.max(0, winrate - 2 * Math.sqrt((winrate * (1 - winrate)) / visits));
    const line = rating.line.map((move) => moveName(board, move));
    const figures = `visits ${visits} ${standing(rating)} prior ${share(prior)} lcb ${share(least)}`;
    return `info move ${line[0]} ${figures} order ${order} pv ${line.join(" ")}`;
  });
  if (request.rootInfo) {
    parts.push(`rootInfo visits ${rated.reduce((sum, { visits }) => sum + visits, 0)} ${standing(rated[0])}`);
  }
  if (request.ownership) {
    parts.push("ownership", ...board.points.map((point) => (signOf(player) * thought.ownership[point]).toFixed(2)));
  }
  return parts.join(" ");
}
