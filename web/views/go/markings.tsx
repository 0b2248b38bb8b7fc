import type { JSX } from "preact";
import { COLOURS, type Point, signOf } from "../../../src/go/board/board.ts";
import type { Endgame, Region, Variation } from "../../jobs/go.ts";
import { Typeset } from "../../ui/typeset.tsx";
import type { Marking } from "./goban.tsx";

export interface Scene {
  readonly endgame?: Endgame;
  readonly chosen?: Region;
  readonly lastMove?: Point;
  /** What the user marked. */
  readonly region: ReadonlySet<Point>;
  readonly alive: ReadonlySet<Point>;
  readonly dead: ReadonlySet<Point>;
}

/** A region's miai value as it may be shown: one that is not exact is never given as a plain figure. */
export function headline({ exact, doubtful, valuations }: Region): string {
  if (!exact) return "?";
  const figures = new Set(valuations.map(({ settled, miai }) => (settled ? "0" : miai)));
  return [...figures].join(" or ") + (doubtful ? "?" : "");
}

function badge(region: Region, chosen: boolean): JSX.Element {
  return (
    <span class={chosen ? "badge chosen" : "badge"}>
      <small>{region.label}</small>
      <Typeset text={headline(region)} />
    </span>
  );
}

/** The values, the user's marks, and the frame that was assumed for the chosen region. */
export function markScene({ endgame, chosen, lastMove, region, alive, dead }: Scene, point: Point): Marking {
  const regions = endgame?.regions ?? [];
  const role = chosen?.roles[point];
  const owner = regions.find((each) => each.roles[point] === "region");
  const shade = region.has(point) || owner ? "region" : role === "spill" ? role : undefined;
  const anchored = regions.find((each) => each.anchor === point);
  if (anchored) {
    const words = `play ${anchored.label}, worth ${headline(anchored)}`;
    return { shade, words, content: badge(anchored, anchored === chosen) };
  }
  if (dead.has(point) || endgame?.dead.includes(point)) return { shade, content: "✕", words: "taken as dead" };
  if (alive.has(point)) return { shade, content: "✓", words: "declared alive" };
  if (chosen?.assumedAlive.includes(point)) return { shade, content: <i class="dot" />, words: "assumed alive" };
  if (role === "black" || role === "white") {
    return { shade, content: <i class={`post ${role}`} />, words: `acts as a safe ${role} stone` };
  }
  const keeper = COLOURS.find((colour) => endgame?.territory?.[colour].includes(point));
  if (keeper) return { shade, content: <i class={`land ${keeper}`} />, words: `${keeper} territory` };
  const words = [
    shade && (shade === "spill" ? "play may spill here" : "in a region"),
    point === lastMove && "last move",
  ];
  return { shade, content: point === lastMove && <i class="ring" />, words: words.filter(Boolean).join(", ") };
}

/** The points that the first `step` moves of a variation change. */
export function markVariation({ moves }: Variation, step: number): Map<Point, Marking> {
  const changed = new Map<Point, Marking>();
  for (const [i, { colour, point, captured }] of moves.slice(0, step).entries()) {
    for (const stone of captured) changed.set(stone, { sign: 0 });
    if (point !== undefined) changed.set(point, { sign: signOf(colour), content: i + 1, words: `move ${i + 1}` });
  }
  return changed;
}

export function Legend(): JSX.Element {
  const items: [string, JSX.Element | string, string][] = [
    ["in-region", "", "region"],
    ["in-spill", "", "play may spill here"],
    ["stone", <i class="dot" key="dot" />, "assumed alive"],
    ["", <i class="post black" key="post" />, "acts as a safe stone"],
    ["", <i class="land black" key="land" />, "territory"],
    ["stone", "✕", "dead"],
  ];
  return (
    <ul class="legend" aria-label="Key">
      {items.map(([kind, content, meaning]) => (
        <li key={meaning}>
          <span class={`square ${kind}`} aria-hidden="true">
            <span class={kind === "stone" ? "go-stone white" : "go-sign"}>{content}</span>
          </span>
          {meaning}
        </li>
      ))}
    </ul>
  );
}
