import type { Budget } from "../../src/base/budget.ts";
import type { GameRecord } from "../../src/go/read/game-record.ts";
import { reviewSgf } from "../../src/go/review/annotate.ts";
import { stonesAt } from "../../src/go/review/moment.ts";
import type { ReviewedMove } from "../../src/go/review/move.ts";
import {
  accountText,
  countText,
  judgementText,
  lossText,
  moveTitle,
  REVIEW_KEY,
  spanText,
  summaryText,
  titledLines,
} from "../../src/go/review/report.ts";
import { type GoReview, planReview, reviewOf } from "../../src/go/review/review.ts";
import { type ReviewShard, reviewTask } from "../../src/go/review/task.ts";
import { REVIEW_PLOT, reviewSvg } from "../../src/report/draw/review.ts";
import { lineSvg, sceneOf } from "../../src/report/draw/review-lines.ts";
import { reviewHtml } from "../../src/report/draw/review-page.ts";

export interface ReviewInput {
  readonly source: string;
  readonly game: number;
  readonly variation: readonly number[];
  readonly from: number;
  /** The corrections that were made under Values. */
  readonly alive: readonly string[];
  readonly dead: readonly string[];
}

/** A correction outlives the move that it was made at, so its stone may be in none of the moves that are reviewed. */
function planOf({ source, game, variation, from, alive, dead }: ReviewInput): ReturnType<typeof planReview> {
  const { spec, record } = planReview(source, { game, variation, from });
  const hasStone = (name: string): boolean => stonesAt(record, spec.from - 1, spec.to, name).length > 0;
  const [living, dying] = [alive, dead].map((names) => names.filter(hasStone).join());
  return planReview(source, { game, variation, from, alive: living, dead: dying });
}

export function shard(input: ReviewInput & { index: number }, budget: Budget): ReviewShard | Promise<ReviewShard> {
  return reviewTask.run(planOf(input).spec, input.index, budget);
}

export interface Judged {
  readonly number: number;
  readonly title: string;
  readonly judgement: string;
  /** These three are given for a mistake. */
  readonly reason?: string;
  readonly better?: string;
  readonly loss: string;
  /** The heading of its finding, if it is its player's worst move there. */
  readonly finding?: string;
  readonly lesson?: Lesson;
}

/** The two lines of a mistake. */
export interface Lesson {
  readonly span?: string;
  readonly account: string;
  readonly lines: readonly { readonly title: string; readonly svg: string; readonly count: string }[];
}

function lessonOf(review: GoReview, record: GameRecord, move: ReviewedMove): Lesson | undefined {
  const finding = review.findings.find(({ moves }) => moves.includes(move.number));
  if (!finding) return undefined;
  const scene = sceneOf(record, move);
  const lines = titledLines(move).map(([title, line]) => ({
    title,
    svg: lineSvg(scene, line, title),
    count: `${line.moves.join(" ")}. ${countText(line, move, review.komi)}.`,
  }));
  return { span: spanText(review, finding), account: accountText(move), lines };
}

export interface ReviewReport {
  readonly from: number;
  readonly to: number;
  /** How many shards there are in all. */
  readonly count: number;
  readonly moves: readonly Judged[];
  readonly summary: readonly string[];
  readonly key: string;
  readonly svg: string;
  /** Where the moves lie across the graph, in shares of its width. */
  readonly plot: { readonly left: number; readonly width: number };
  /** Given once every move is reviewed. */
  readonly files?: { readonly sgf: string; readonly html: string };
}

/** What the first so many shards say. */
export function report(input: ReviewInput & { shards: readonly ReviewShard[] }): ReviewReport {
  const { source, shards } = input;
  const { spec, count, record } = planOf(input);
  const review = reviewOf(record, spec, shards);
  const { left, width, whole } = REVIEW_PLOT;
  return {
    from: spec.from,
    to: spec.to,
    count,
    moves: review.moves.map((move) => {
      const { number, reason, better } = move;
      const finding = review.findings.find(({ worst }) => worst.includes(number));
      const span = finding && finding.moves.length > 1 ? ` (moves ${finding.from} to ${finding.to})` : "";
      return {
        ...{ number, reason, better, title: moveTitle(move), judgement: judgementText(move), loss: lossText(move) },
        finding: finding && `${moveTitle(move)}: ${reason}${span}`,
        lesson: lessonOf(review, record, move),
      };
    }),
    summary: shards.length > 0 ? summaryText({ ...review, to: spec.from + review.moves.length - 1 }) : [],
    key: REVIEW_KEY,
    svg: reviewSvg(review),
    plot: { left: left / whole, width: width / whole },
    files: review.end && { sgf: reviewSgf(review, source, input), html: reviewHtml(review, source, input) },
  };
}
