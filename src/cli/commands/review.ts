import { placed } from "../../base/errors.ts";
import { GO_RULES } from "../../go/board/rules.ts";
import { reviewSgf } from "../../go/review/annotate.ts";
import { reviewText } from "../../go/review/report.ts";
import { type GoReviewOptions, reviewGo } from "../../go/review/review.ts";
import { defaultJobs } from "../../run/runner.ts";
import type { Command } from "../commander.ts";
import { EXIT } from "../failure.ts";
import { writeFile } from "../files.ts";
import { readRecord, withRecordOptions } from "../go-record.ts";
import { type InputOptions, sourceName } from "../input.ts";
import { type KataGoOptions, withKataGo, withKataGoOptions } from "../katago.ts";
import { budgetFor } from "../limits.ts";
import { choice, collect, integerIn, withCommonOptions } from "../options.ts";
import { emit } from "../output.ts";
import { withRunner } from "../runner.ts";
import { MOST_JOBS } from "../workers.ts";

interface Options
  extends KataGoOptions,
    InputOptions,
    Pick<GoReviewOptions, "game" | "variation" | "from" | "to" | "rules" | "komi"> {
  readonly jobs?: number;
  readonly alive?: string[];
  readonly dead?: string[];
  readonly all?: boolean;
  readonly sgf?: string;
  readonly html?: string;
  readonly svg?: string;
}

const VISITS = 240;

async function run(file: string, options: Options): Promise<void> {
  const { game, variation, from, to, rules, komi, sgf, html, svg, visits = VISITS } = options;
  const [alive, dead] = [options.alive?.join(), options.dead?.join()];
  const budget = budgetFor(options, "long");
  const text = await readRecord(file, options, budget);
  const jobs = options.jobs ?? defaultJobs(budget.megabytes);
  const review = await withKataGo(options, jobs, (katago) =>
    withRunner({ jobs, journal: false }, (runner) => {
      const helper = katago && { katago, threads: jobs };
      const work = katago && visits;
      return reviewGo(text, {
        game,
        variation,
        from,
        to,
        rules,
        komi,
        alive,
        dead,
        budget,
        runner,
        work,
        helper,
      }).catch((error: unknown) => {
        throw placed(error, { file: sourceName(file) });
      });
    }),
  );
  emit(
    options,
    () => review,
    () => reviewText(review, options),
  );
  if (sgf) writeFile(sgf, reviewSgf(review, text, options));
  if (html) writeFile(html, (await import("../../report/draw/review-page.ts")).reviewHtml(review, text, options));
  if (svg) writeFile(svg, (await import("../../report/draw/review.ts")).reviewSvg(review));
  if (review.stopped) process.exitCode = EXIT.limit;
}

export function define(command: Command): void {
  withKataGoOptions(withRecordOptions(withCommonOptions(command)))
    .argument("<file>", "a game in SGF, GIB, NGF or UGF (- for standard input)")
    .option("--from <n>", "the first move to review (default: 60 before the last)", integerIn(1))
    .option("--to <n>", "the last move to review (default: the end)", integerIn(1))
    .addOption(choice("--rules <name>", "the rules (default: the record's, else Japanese)", GO_RULES))
    .option("--alive <points>", "stones that cannot be captured", collect)
    .option("--dead <points>", "stones that are dead for as long as they are on the board", collect)
    .option("--all", "list every move, and not only the mistakes")
    .option("--jobs <n>", "how many threads to use (default: one for each core)", integerIn(1, MOST_JOBS))
    .option("--sgf <file>", "write the record with comments, and the lines as variations")
    .option("--html <file>", "write one self-contained report, with lines to step through and positions to try again")
    .option("--svg <file>", "draw the score and the temperature, move by move")
    .action(run);
}
