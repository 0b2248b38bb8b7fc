import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { viewOf } from "../../../src/go/report/view.ts";
import type { ReviewShard } from "../../../src/go/review/task.ts";
import type { Lesson, ReviewInput, ReviewReport } from "../../jobs/review.ts";
import { NumberField } from "../../ui/controls.tsx";
import { Download, Exports, Picture } from "../../ui/figure.tsx";
import { FailureNote, Result } from "../../ui/result.tsx";
import { Prose } from "../../ui/typeset.tsx";
import { SIDE_LANES, submit } from "../../worker/client.ts";
import type { Failure } from "../../worker/protocol.ts";
import { type Job, useJob } from "../../worker/use-job.ts";
import { Goban, type Marking } from "./goban.tsx";
import { GoLayout, MoveControls } from "./layout.tsx";
import type { GoProps } from "./settings.tsx";
import "./refutation.css";

/** The last review's shards, so that a look at a position, or a Stop, loses none of them. */
let kept: { readonly key: string; readonly shards: ReviewShard[] } | undefined;

function useReview(input: ReviewInput): { job: Job<ReviewReport>; failure?: Failure; resume(): void } {
  const key = JSON.stringify(input);
  if (kept?.key !== key) kept = { key, shards: [] };
  const { shards } = kept;
  const [, setFinished] = useState(0);
  const [halt, setHalt] = useState<{ key: string; failure: Failure }>();
  const failure = halt?.key === key ? halt.failure : undefined;
  const gap = shards.findIndex((shard) => !shard);
  const job = useJob("review.report", { ...input, shards: gap < 0 ? [...shards] : shards.slice(0, gap) });
  const count = job.latest?.from === input.from ? job.latest.count : 0;
  useEffect(() => {
    if (failure) return;
    const waiting = Array.from({ length: count }, (_, index) => index).filter((index) => !shards[index]);
    const withdrawals: (() => void)[] = [];
    const next = (lane: number): void => {
      const index = waiting.shift();
      if (index === undefined) return;
      const withdraw = submit(
        "review.shard",
        { ...input, index },
        (outcome) => {
          if (outcome.failure) return setHalt({ key, failure: outcome.failure });
          shards[index] = outcome.value;
          setFinished((done) => done + 1);
          next(lane);
        },
        lane,
      );
      withdrawals.push(withdraw);
    };
    for (const lane of SIDE_LANES) next(lane);
    return () => {
      for (const withdraw of withdrawals) withdraw();
    };
  }, [key, count, failure]);
  return { job, failure, resume: () => setHalt(undefined) };
}

/** The graph is a slider over the moves. */
function Graph({
  report,
  move,
  onMove,
}: {
  report: ReviewReport;
  move: number;
  onMove(move: number): void;
}): JSX.Element {
  const { from, to, svg, plot } = report;
  const span = to - from + 1;
  const goTo = (wanted: number): void => onMove(Math.max(from - 1, Math.min(to, Math.round(wanted))));
  const point = (event: JSX.TargetedMouseEvent<HTMLElement>): void => {
    const { left, width } = event.currentTarget.getBoundingClientRect();
    goTo(from - 1 + (span * ((event.clientX - left) / width - plot.left)) / plot.width);
  };
  const press = (event: KeyboardEvent): void => {
    const steps: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity };
    if (!Object.hasOwn(steps, event.key)) return;
    event.preventDefault();
    goTo(move + steps[event.key]);
  };
  return (
    <div
      class="review-graph"
      role="slider"
      tabIndex={0}
      aria-label="The graph of the game"
      aria-valuemin={from - 1}
      aria-valuemax={to}
      aria-valuenow={move}
      onClick={point}
      onPointerMove={(event) => event.pointerType === "mouse" && event.buttons & 1 && point(event)}
      onKeyDown={press}
    >
      <Picture svg={svg} themed />
      {move >= from - 1 && (
        <span class="cursor" style={{ left: `${100 * (plot.left + (plot.width * (move - from + 1)) / span)}%` }} />
      )}
    </div>
  );
}

export function Review(props: GoProps & { from: number }): JSX.Element {
  const { work, position, from, onChange } = props;
  const { board, move, lastMove } = position;
  const { source, game, variation, alive, dead } = work;
  const { job, failure, resume } = useReview({ source, game, variation, from, alive, dead });
  const judged = job.latest?.moves.find(({ number }) => number === move);
  const goTo = (to: number): void => onChange({ move: to });
  const mark = (point: number): Marking => {
    if (board.name(point) === judged?.better) return { content: <b class="better">!</b>, words: "the better move" };
    if (point !== lastMove) return {};
    return judged?.reason
      ? { content: "?", words: "the mistake" }
      : { content: <i class="ring" />, words: "last move" };
  };
  return (
    <GoLayout
      board={
        <>
          <Goban board={board} view={viewOf(board, [])} mark={mark} onPick={() => {}} />
          <p class="judgement" role="status">
            {judged ? <Prose text={`${judged.title}. ${judged.judgement}`} /> : "This move is not reviewed."}
          </p>
          <MoveControls {...props} />
        </>
      }
      settings={
        <div class="fields">
          <NumberField
            label="Review from move"
            value={from}
            min={1}
            max={position.moves}
            onChange={(review) => onChange({ review })}
          />
          <button type="button" disabled={move === 0} onClick={() => onChange({ review: undefined, move: move - 1 })}>
            Value the position before this move
          </button>
        </div>
      }
      lead={
        <Result job={{ ...job, pending: job.pending && !job.latest }}>
          {(report) => (
            <section class="card stack" aria-label="Review">
              <div class="scroll">
                <Graph report={report} move={move} onMove={goTo} />
              </div>
              {failure ? (
                <FailureNote failure={failure} retry={resume} />
              ) : (
                !report.files && (
                  <p class="note" aria-busy="true">
                    {report.moves.length} of {report.to - report.from + 1} moves are reviewed so far.
                  </p>
                )
              )}
            </section>
          )}
        </Result>
      }
      findings={job.latest && <Mistakes report={job.latest} move={move} onMove={goTo} />}
    />
  );
}

function BothLines({ lesson: { span, account, lines } }: { lesson: Lesson }): JSX.Element {
  return (
    <>
      <p>
        <Prose text={span ? `${span} ${account}` : account} />
      </p>
      <div class="both-lines">
        {lines.map(({ title, svg, count }) => (
          <figure key={title}>
            <figcaption>
              <b>{title}.</b> <Prose text={count} />
            </figcaption>
            <Picture svg={svg} />
          </figure>
        ))}
      </div>
    </>
  );
}

function Mistakes({ report, move, onMove }: Parameters<typeof Graph>[0]): JSX.Element {
  const { summary, moves, key, svg, files } = report;
  const lesson = moves.find(({ number }) => number === move)?.lesson;
  return (
    <section class="card stack" aria-label="Mistakes">
      <div class="heading">
        <h2>The mistakes</h2>
        {files && (
          <span class="exports">
            <Exports svg={svg} name="review" />
            <Download name="review" format="SGF" content={() => files.sgf} />
            <Download name="review" format="HTML" content={() => files.html} />
          </span>
        )}
      </div>
      <div>
        {summary.map((text) => (
          <p key={text}>
            <Prose text={text} />
          </p>
        ))}
      </div>
      <div class="chips">
        {moves.map(
          ({ number, finding, loss }) =>
            finding && (
              <button key={number} type="button" aria-pressed={number === move} onClick={() => onMove(number)}>
                {finding}, <span class="short">loses {loss}</span>
              </button>
            ),
        )}
      </div>
      {lesson && <BothLines lesson={lesson} />}
      <p class="hint">{key}</p>
    </section>
  );
}
