// The plays that decide a group or a boundary. Playouts leave settled ground alone, so they miss a large play inside it.
// Here the network searches the board with each player first, and the reader points it at every chain that can be captured.
import { Budget } from "../../base/budget.ts";
import { type Colour, colourOf, type Point, signOf } from "../board/board.ts";
import type { Situation, Turned } from "../board/situation.ts";
import { Arbiter } from "../network/arbiter.ts";
import { Corrections } from "../network/corrections.ts";
import { Critic } from "../network/critical.ts";
import { outcomeAfter } from "../network/line.ts";
import { type Asking, answered } from "../network/network.ts";
import { isAt, placesOf } from "../network/places.ts";
import { CHOOSING, type Node, ranked, scoreAfter, Tree, type Tried } from "../network/tree.ts";
import type { Reader } from "../reader/reader.ts";

export interface LargePlay {
  /** Where each player would play. */
  readonly moves: Readonly<Record<Colour, Point>>;
  /** About how many points lie between Black's playing first there and White's. A gote's miai value is half of it. */
  readonly swing: number;
  /** The stones whose fate it decides. */
  readonly stones: readonly Point[];
}

/** What the network's search makes of a situation. Scores are in the terms of a playout's. */
export interface Search {
  readonly move: Point | undefined;
  readonly score: number;
  /** In points: what the playouts' move loses against that one. */
  readonly loss: number;
  readonly doubt: number;
  /** The largest first. */
  readonly plays: readonly LargePlay[];
}

/** In glances: for the whole search, the least that is of any use, and for one step between looks at the clock. */
const WORK = { whole: 600, least: 60, step: 20 };
/** In points. If the playouts' move seems to lose more than this, as much work again goes into checking that. */
const CHECKED = 1;
/** A move that has had this many visits is looked into, and gets so many for the other player's move there. */
const VISITS = 8;
const MOST_PLAYS = 4;
/** In points. A smaller swing is the regions' business. */
const LARGE = 8;

/** Sets each much-visited move against the other player's best move at the same place. */
function* playsOf(tree: Tree, turns: readonly Node[]): Asking<LargePlay[]> {
  const { board } = turns[0].seen;
  const plays: LargePlay[] = [];
  const asked: Point[] = [];
  for (const [i, node] of turns.entries()) {
    const rival = turns[1 - i];
    const edges = ranked(node).filter(({ visits }) => visits >= VISITS);
    for (const edge of edges.slice(0, MOST_PLAYS)) {
      const { point } = edge;
      if (point === undefined || isAt(board, asked, point)) continue;
      const isThere = (each: { point: Point | undefined }): boolean => isAt(board, [point], each.point);
      const there = (ranked(rival).find(isThere) ?? rival.edges.find(isThere))?.point;
      if (there === undefined) continue;
      asked.push(point, there);
      const answer = yield* tree.edgeOf(rival, there);
      yield* tree.search(answer.child, 2 * VISITS - answer.child.visits);
      const sign = signOf(node.seen.player);
      const place = placesOf(board, outcomeAfter(node, edge), outcomeAfter(rival, answer)).find(({ points }) =>
        isAt(board, points, point),
      );
      const swing = Math.round(sign * (place?.swing ?? 0));
      if (!place || swing < LARGE) continue;
      const moves = { [colourOf(sign)]: point, [colourOf(-sign)]: there } as LargePlay["moves"];
      plays.push({ moves, swing, stones: place.stones });
    }
  }
  return plays.sort((a, b) => b.swing - a.swing);
}

function* search(
  situation: Situation,
  own: Point | undefined,
  reader: Reader,
  work: number,
  hasTime: () => boolean,
): Asking<Search | undefined> {
  const { board, player, declared, scoring } = situation;
  const tree = new Tree(new Budget(), new Arbiter(reader), CHOOSING, new Corrections(situation));
  const node = yield* tree.nodeAt({ ...situation, board: board.with(declared.dead, 0) });
  const [ours, pass] = [yield* tree.edgeOf(node, own), yield* tree.edgeOf(node, undefined)];
  new Critic(reader).suggest(tree, [node, pass.child]);
  const lossOf = (edge: Tried): number => signOf(player) * (scoreAfter(node, edge) - scoreAfter(node, ours));
  let spent = 0;
  for (; spent < work && hasTime(); spent += WORK.step) {
    yield* tree.search(pass.child, 0.2 * WORK.step);
    yield* tree.search(ours.child, 0.2 * WORK.step);
    yield* tree.search(node, 0.6 * WORK.step);
  }
  if (spent < WORK.least) return undefined;
  // A tesuji that the playouts did not see is often none, so every reply to it is given a close look.
  for (; spent < 2 * work && hasTime() && lossOf(ranked(node)[0]) > CHECKED; spent += WORK.step) {
    const [claimed] = ranked(node);
    const reply = ranked(claimed.child).at(0);
    if (reply) yield* tree.search(reply.child, 0.2 * WORK.step);
    yield* tree.search(claimed.child, 0.5 * WORK.step);
    yield* tree.search(ours.child, 0.2 * WORK.step);
    yield* tree.search(node, 0.1 * WORK.step);
  }
  const [best] = ranked(node);
  const [score, sign] = [scoreAfter(node, best), signOf(player)];
  return {
    move: best.point,
    score: score + (scoring === "area" ? sign / 2 : 0),
    loss: lossOf(best),
    doubt: best.child.doubt,
    plays: yield* playsOf(tree, [node, pass.child]),
  };
}

/**
 * `own` is the playouts' move. The situation is searched as it was turned, and the answer is for the board as it was given.
 * It takes a share of the time that is left, and is undefined if that is too little.
 */
export function searchOf(
  { situation, sign, from }: Turned,
  own: Point | undefined,
  { budget, effort, reader }: { budget: Budget; effort: number; reader: Reader },
): Search | undefined {
  const reserved = Number.isFinite(budget.secondsLeft) ? budget.secondsLeft / 2 : 0;
  const found = answered(search(situation, own, reader, effort * WORK.whole, () => budget.secondsLeft > reserved));
  const back = ({ moves, swing, stones }: LargePlay): LargePlay => {
    const [black, white] = sign > 0 ? [moves.black, moves.white] : [moves.white, moves.black];
    return {
      moves: { black: from[black], white: from[white] },
      swing,
      stones: stones.map((stone) => from[stone]).sort((a, b) => a - b),
    };
  };
  return (
    found && {
      ...found,
      move: found.move === undefined ? undefined : from[found.move],
      score: sign * found.score,
      plays: found.plays.map(back),
    }
  );
}
