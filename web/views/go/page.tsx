import type { JSX } from "preact";
import { useMemo, useRef, useState } from "preact/hooks";
import example from "../../../examples/four-plays.sgf?raw";
import { colourName, type Point } from "../../../src/go/board/board.ts";
import type { GoPosition } from "../../../src/go/board/position.ts";
import { type View, viewOf } from "../../../src/go/report/view.ts";
import type { Variation } from "../../jobs/go.ts";
import { messageOf } from "../../state/notices.ts";
import { useWork } from "../../state/store.ts";
import type { Work } from "../../state/workspace.ts";
import { Segments, Stepper } from "../../ui/controls.tsx";
import { Result, sentence } from "../../ui/result.tsx";
import { useJob } from "../../worker/use-job.ts";
import { Findings, Glossary } from "./findings.tsx";
import { Forks } from "./forks.tsx";
import "./go.css";
import { Goban } from "./goban.tsx";
import { Legend, markScene, markVariation } from "./markings.tsx";
import { freshWork, positionOf } from "./record.ts";
import { type GoProps, Settings, Source } from "./settings.tsx";

const EXAMPLE = freshWork(example);

/** Lets the user finish marking, or stepping through moves. */
const PAUSE_MILLISECONDS = 500;

/** What a first, short search proves is shown while the full one runs. */
const GLANCE_SECONDS = 2;

const TOOLS = { look: "Look", region: "Mark a region", alive: "Alive", dead: "Dead" };
const HELP: Readonly<Record<keyof typeof TOOLS, string>> = {
  look: "Click a play to see why it is worth that.",
  region: "Click points, or drag a rectangle, to value just that part of the board.",
  alive: "Click a chain that is safe whatever happens here.",
  dead: "Click a chain that is not to be taken for a living wall.",
};

/** Reading takes no search, so it is done on the page, where it answers even while the worker is busy. */
function read(work: Work["go"]): GoPosition | string {
  try {
    return positionOf(work);
  } catch (error) {
    return sentence(messageOf(error));
  }
}

function Position({ work, position, onChange }: GoProps & { position: GoPosition }): JSX.Element {
  const { board, move, moves, toPlay, comment } = position;
  const glance = useJob("go.analyse", { ...work, seconds: Math.min(GLANCE_SECONDS, work.seconds) }, PAUSE_MILLISECONDS);
  const full = useJob("go.analyse", glance.value?.timedOut && work.seconds > GLANCE_SECONDS ? work : undefined);
  const [tool, setTool] = useState<keyof typeof TOOLS>("look");
  const [label, setLabel] = useState("A");
  const [zoomed, setZoomed] = useState(false);
  const [replay, setReplay] = useState<{ variation: Variation; step: number }>();
  const holder = useRef<HTMLElement>(null);
  const endgame = full.value ?? glance.value;
  const chosen = endgame?.regions.find((region) => region.label === label) ?? endgame?.regions[0];
  const shown =
    replay && chosen?.valuations.some((each) => each.variations.includes(replay.variation)) ? replay : undefined;

  // The close-up holds still while the user is marking in it.
  const closeUp = useRef<{ game: number; view: View } | undefined>(undefined);
  if (chosen && (tool === "look" || !zoomed)) closeUp.current = { game: work.game, view: chosen.surroundings };

  const pointsOf = (names: readonly string[]): Set<Point> => {
    const named = new Set(names);
    return new Set(board.points.filter((point) => named.has(board.name(point))));
  };
  const stonesOf = (names: readonly string[]): Set<Point> => new Set([...pointsOf(names)].filter((p) => board.at(p)));
  const marked = {
    region: work.region ? pointsOf(work.region) : new Set(position.marks),
    alive: stonesOf(work.alive),
    dead: stonesOf(work.dead),
  };
  const pick = (point: Point, rectangle: Point[]): void => {
    setReplay(undefined);
    if (tool === "look") {
      const owner = endgame?.regions.find(({ anchor, roles }) => anchor === point || roles[point] === "region");
      if (owner) setLabel(owner.label);
      return;
    }
    const picked = new Set(
      tool === "region" ? rectangle : rectangle.flatMap((p) => (board.at(p) ? board.chain(p).stones : [])),
    );
    const without = (own: ReadonlySet<Point>): Point[] => [...own].filter((p) => !picked.has(p));
    const names = (list: readonly Point[]): string[] => list.map((p) => board.name(p));
    const adding = [...picked].some((p) => !marked[tool].has(p));
    const others = tool === "region" ? {} : { alive: names(without(marked.alive)), dead: names(without(marked.dead)) };
    onChange({ ...others, [tool]: names([...without(marked[tool]), ...(adding ? picked : [])]) });
  };
  const changed = shown && markVariation(shown.variation, shown.step);
  const scene = { ...marked, endgame, chosen, lastMove: position.lastMove };
  const current = shown && shown.step > 0 ? shown.variation.moves[shown.step - 1] : undefined;

  return (
    <div class="split even">
      <section ref={holder} class="card stack" aria-label="Position">
        <Source work={work} games={position.games} onChange={onChange} />
        <Goban
          board={board}
          view={zoomed && closeUp.current?.game === work.game ? closeUp.current.view : viewOf(board, [])}
          mark={(point) => (changed ? (changed.get(point) ?? {}) : markScene(scene, point))}
          onPick={pick}
        />
        {shown ? (
          <div class="replay">
            <Stepper
              label="Move of the variation"
              value={shown.step}
              max={shown.variation.moves.length}
              onChange={(step) => setReplay({ ...shown, step })}
            >
              {current
                ? `${shown.step}. ${colourName(current.colour)} ${current.point === undefined ? "elsewhere" : board.name(current.point)}`
                : "The start"}
            </Stepper>
            <button type="button" onClick={() => setReplay(undefined)}>
              Back to the values
            </button>
          </div>
        ) : (
          <>
            <Legend />
            {moves > 0 && (
              <Stepper label="Move" value={move} max={moves} onChange={(to) => onChange({ move: to })}>
                Move {move} of {moves}
                <br />
                {toPlay && `${colourName(toPlay)} to play`}
              </Stepper>
            )}
            <Forks work={work} position={position} onChange={onChange} />
          </>
        )}
        <div class="heading">
          <Segments bare label="A click on the board" value={tool} options={TOOLS} onChange={(to) => setTool(to)} />
          <label>
            <input type="checkbox" checked={zoomed} onChange={() => setZoomed(!zoomed)} /> Zoom in
          </label>
        </div>
        <p class="hint">{HELP[tool]}</p>
        {Object.values(marked).some((own) => own.size > 0) && (
          <div class="row">
            <button type="button" onClick={() => onChange({ region: [], alive: [], dead: [] })}>
              Clear the marks, and value the whole board
            </button>
          </div>
        )}
        {comment && <p class="comment">{comment}</p>}
        <Settings work={work} onChange={onChange} />
      </section>
      <div class="stack">
        {/* An earlier answer is about other stones, so none is left in view. */}
        <Result job={{ ...glance, latest: endgame }}>
          {(found) => (
            <Findings
              board={board}
              endgame={found}
              chosen={chosen}
              thinking={full.pending}
              onChoose={setLabel}
              onVariation={(variation) => {
                setReplay({ variation, step: variation.moves.length });
                holder.current?.querySelector(".goban")?.scrollIntoView({ block: "nearest" });
              }}
              onLonger={() => (full.failure ? full.retry() : onChange({ seconds: Math.min(3600, work.seconds * 3) }))}
            />
          )}
        </Result>
        <Glossary />
      </div>
    </div>
  );
}

export function Page(): JSX.Element {
  const [work, change] = useWork("go", EXAMPLE);
  const position = useMemo(() => read(work), [work.source, work.game, work.variation, work.move, work.moves]);
  if (typeof position !== "string") return <Position work={work} position={position} onChange={change} />;
  return (
    <section class="card stack">
      <Source work={work} games={1} onChange={change} />
      <p class="failure">{position}</p>
      <div class="row">
        <button type="button" onClick={() => change(freshWork(work.source))}>
          Go back to the first game's main line
        </button>
      </div>
    </section>
  );
}
