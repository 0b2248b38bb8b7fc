import type { JSX } from "preact";
import { GoBoard } from "../../../src/go/board/board.ts";
import { regionsOf } from "../../../src/go/problems/corridors.ts";
import type { GoProblemLine, GoProblemMistake } from "../../../src/go/problems/mistake.ts";
import {
  changesTable,
  countText,
  gainsText,
  lossText,
  numberedLine,
  titledLines,
} from "../../../src/go/problems/wording.ts";
import { viewOf } from "../../../src/go/report/view.ts";
import { DataTable, Prose } from "../../ui/typeset.tsx";
import { GoDiagram } from "./goban.tsx";
import "./refutation.css";

function PlayedOut({ board, title, line }: { board: GoBoard; title: string; line: GoProblemLine }): JSX.Element {
  const { stones, notes } = numberedLine(board, line);
  const corridors = regionsOf(board)?.flatMap(({ open }) => open) ?? [];
  return (
    <figure>
      <figcaption>
        <b>{title}.</b> <Prose text={`${countText(line)}.`} />
      </figcaption>
      <GoDiagram
        label={`${title}: ${line.moves.map(({ move }) => move).join(", ")}`}
        board={board}
        view={viewOf(board, [...corridors, ...stones.keys()])}
        mark={(point) => ({ sign: stones.get(point)?.sign, content: stones.get(point)?.number })}
      />
      <small>
        <Prose text={[...notes, `Gains: ${gainsText(line)}.`].join(". ")} />
      </small>
    </figure>
  );
}

interface Props {
  readonly number: number;
  readonly mistake: GoProblemMistake;
  onRetry(): void;
}

/** Why a move loses, with both lines played out and counted. */
export function Refutation({ number, mistake, onRetry }: Props): JSX.Element {
  const board = GoBoard.ofRows(mistake.rows);
  return (
    <section class="card stack" aria-label="Why it loses">
      <h2>
        Move {number}: {lossText(mistake)}
      </h2>
      <p>
        <Prose text={mistake.why} />
      </p>
      <div class="row">
        <button type="button" onClick={onRetry}>
          Try that move again
        </button>
      </div>
      <div class="both-lines">
        {titledLines(mistake).map(([title, line]) => (
          <PlayedOut key={title} board={board} title={title} line={line} />
        ))}
      </div>
      {mistake.wrong && <DataTable table={changesTable(mistake)} caption="Where the points went" />}
    </section>
  );
}
