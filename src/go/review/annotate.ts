// A review as comments and variations in the record.
import { colourLetter, other } from "../board/board.ts";
import type { GoReadOptions } from "../board/position.ts";
import { GameRecord } from "../read/game-record.ts";
import { sgfPoint } from "../read/record.ts";
import { makeSgf, type SgfNode, sgfNode } from "../read/sgf.ts";
import { lossOf } from "./findings.ts";
import type { ReviewedLine } from "./move.ts";
import { accountText, countText, figure, judgementText, scoreText, spanText, summaryText } from "./report.ts";
import type { GoReview } from "./review.ts";

function addComment({ properties }: SgfNode, text: string): void {
  properties.set("C", [[...(properties.get("C") ?? []), text].join("\n\n")]);
}

/** The record that was reviewed, with all that it had, a comment on each move, and both lines of each mistake as variations. */
export function reviewSgf(
  review: GoReview,
  sgf: string,
  options: Pick<GoReadOptions, "game" | "variation"> = {},
): string {
  const { root, line, end } = new GameRecord(sgf, options);
  const coded = (name: string): string => (name === "pass" ? "" : sgfPoint(end.board, end.board.point(name)));
  root.properties.set("CA", ["UTF-8"]);
  addComment(root, summaryText(review).join("\n"));
  for (const move of review.moves) {
    const { number, player, lines, score, temperature } = move;
    const [node] = line[number];
    const finding = review.findings.find(({ moves }) => moves.includes(number));
    const before = score && temperature && `Before it: ${scoreText(move)}, temperature ${figure(temperature, false)}.`;
    const comment = [judgementText(move), lines && accountText(move), finding && spanText(review, finding), before];
    addComment(node, comment.filter(Boolean).join("\n"));
    if (!lines) continue;
    // SGF allows one mark of a move's quality, and one label on a point.
    if (!["BM", "DO", "IT", "TE"].some((name) => node.properties.has(name))) {
      if (lossOf(move).toNumber() >= 2) node.properties.set("BM", ["1"]);
      else node.properties.set("DO", [""]);
    }
    const [point, labels] = [coded(lines.better.moves[0]), node.properties.get("LB") ?? []];
    if (point && !labels.some((label) => label.startsWith(point))) node.properties.set("LB", [...labels, `${point}:!`]);

    const addVariation = (shown: ReviewedLine, title: string): void => {
      const nodes = shown.moves.map((name, i) =>
        sgfNode({ [colourLetter(i % 2 === 0 ? player : other(player))]: [coded(name)] }),
      );
      addComment(nodes[0], title);
      addComment(nodes[nodes.length - 1], `${countText(shown, move, review.komi)}.`);
      if (lines.lifted.length > 0) nodes.unshift(sgfNode({ AE: lines.lifted.map(coded) }));
      for (const [i, each] of nodes.entries()) (i === 0 ? line[number - 1].at(-1) : nodes[i - 1])?.children.push(each);
    };
    addVariation(lines.better, `Better than ${move.move}.`);
    addVariation(lines.played, `Best play after ${move.move}.`);
  }
  return makeSgf(root);
}
