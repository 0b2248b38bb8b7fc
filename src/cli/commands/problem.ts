import { InputError } from "../../base/errors.ts";
import { GoBoard } from "../../go/board/board.ts";
import { temptingMoves, tryGoProblem } from "../../go/problems/attempt.ts";
import { goProblem, PROBLEM_SIZES } from "../../go/problems/problem.ts";
import { answerText, attemptText, problemText } from "../../go/problems/text.ts";
import type { Command } from "../commander.ts";
import { writeFile } from "../files.ts";
import { budgetFor } from "../limits.ts";
import { type CommonOptions, integerIn, withCommonOptions } from "../options.ts";
import { emit } from "../output.ts";

interface Options extends CommonOptions {
  readonly size: number;
  readonly seed: number;
  readonly answer?: boolean;
  readonly try?: string;
  readonly sgf?: string;
  readonly svg?: string;
}

const INVITATION =
  "Only one first move wins. --try MOVES judges your moves, --answer shows the order of play, and\nanother --seed gives another problem.";

async function run(options: Options): Promise<void> {
  const { size, seed, sgf, svg } = options;
  const moves = options.try?.split(/[\s,;]+/).filter(Boolean);
  if (moves?.length === 0) throw new InputError("--try needs a move, such as E6, or several, such as E6,F8,E2");
  const budget = budgetFor(options, "long");
  const problem = goProblem({ size, seed, budget });
  const attempt = moves && tryGoProblem(problem, moves, { budget });
  const tempting = options.answer ? temptingMoves(problem, budget) : undefined;
  emit(
    options,
    () => ({ ...problem, attempt, tempting }),
    () => {
      const parts = [attempt && attemptText(attempt), tempting && answerText(problem, tempting)].filter(Boolean);
      return [problemText(problem), ...(parts.length > 0 ? parts : [INVITATION])].join("\n\n");
    },
  );
  if (sgf) writeFile(sgf, problem.sgf);
  if (!svg) return;
  const { boardSvg } = await import("../../report/draw/go.ts");
  writeFile(svg, boardSvg(GoBoard.ofRows(problem.rows), "Black to play and win"));
}

export function define(command: Command): void {
  withCommonOptions(command)
    .option("--size <n>", "the side of the board", integerIn(PROBLEM_SIZES.least, PROBLEM_SIZES.most), 13)
    .option("--seed <n>", "which problem", integerIn(0, 2 ** 31 - 1), 1)
    .option("--try <moves>", "judge these moves of both players, Black's first, such as E6,F8,E2")
    .option("--answer", "show the winning order of play, and why the other first moves fail")
    .option("--sgf <file>", "write the problem, without its answer")
    .option("--svg <file>", "draw the board")
    .action(run);
}
