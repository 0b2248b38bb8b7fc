// The lines of a search that are worth showing to a player.
import { type Point, signOf } from "../board/board.ts";
import type { Asking } from "./network.ts";
import { isAt, type Outcome } from "./places.ts";
import { type Node, ranked, type Tree, type Tried } from "./tree.ts";

/** Moves in turn, of which undefined is a pass, and who is then expected to have each point. */
export interface Line {
  readonly moves: readonly (Point | undefined)[];
  readonly ownership: ArrayLike<number>;
  /** Of an estimated line: the mean over those that the search has tried, which one slip in this one does not move. */
  readonly outcome?: Outcome;
}

const LONGEST = 16;
/** A line ends once this many moves in a row are about something else. */
const ASIDE = 3;
/** Each move of a line is chosen with at least this many visits. */
const VISITS = 4;
/** In points. */
const DRIFT = 1.5;
/** A line with less than this share of a search is left out of its mean. */
const SLIGHT = 0.01;

/** The first moves of best play after `first`, for as far as they have been searched. */
export function mainLine(first: Tried, length: number): (Point | undefined)[] {
  const next = length > 1 ? ranked(first.child).at(0) : undefined;
  return [first.point, ...(next ? mainLine(next, length - 1) : [])];
}

/** How the position turns out after a move: the mean over the search below it, by the squares of the visits. */
export function outcomeAfter(start: Node, first: Tried): Outcome {
  const ownership = new Float32Array(start.glance.ownership.length);
  const played = new Float32Array(ownership.length);
  const add = (parent: Node, { point, child: node }: Tried, weight: number, depth: number): void => {
    if (point !== undefined) played[point] += weight * signOf(parent.seen.player);
    const total = node.edges.reduce((sum, { visits }) => sum + visits ** 2, 1);
    let own = weight;
    for (const edge of depth < LONGEST ? node.edges : []) {
      const share = (weight * edge.visits ** 2) / total;
      if (share < SLIGHT) continue;
      add(node, edge as Tried, share, depth + 1);
      own -= share;
    }
    for (const [at, owner] of node.glance.ownership.entries()) ownership[at] += own * owner;
  };
  add(start, first, 1, 0);
  return { ownership, worth: ownership.map((owner, point) => owner - start.seen.board.at(point) - played[point]) };
}

/** Best play after `first`, until the exchanges that it or the `foci` start are over. */
export function* lineFrom(tree: Tree, start: Node, first: Tried, foci: readonly (Point | undefined)[]): Asking<Line> {
  const edges = [first];
  const about = [first.point, ...foci];
  let length = 1;
  let { score } = first.child;
  for (let node = first.child; edges.length < Math.min(LONGEST, length + ASIDE) && node.passes < 2; ) {
    yield* tree.search(node, VISITS - node.visits);
    const { board } = node.seen;
    const [next] = ranked(node);
    if (!next || edges.some(({ child }) => child === next.child)) break;
    // A line whose score has drifted has gone further than it was read.
    score += next.point === undefined ? 0 : signOf(node.seen.player);
    if (Math.abs(next.child.score - score) > DRIFT + first.child.doubt / 2) break;
    edges.push(next);
    const { point } = next;
    if (isAt(board, about, point)) {
      about.push(point);
      length = edges.length;
    }
    node = next.child;
  }
  const shown = edges.slice(0, length);
  const { ownership } = outcomeAfter(shown.at(-2)?.child ?? start, shown[length - 1]);
  return { moves: shown.map(({ point }) => point), ownership, outcome: outcomeAfter(start, first) };
}
