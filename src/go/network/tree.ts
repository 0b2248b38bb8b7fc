// A best-first search of the whole board, in the manner of AlphaZero, but for the score and not for the win. Lines that
// transpose share a node, and so do the positions of one game. It proves nothing.
import type { Budget } from "../../base/budget.ts";
import { type GoBoard, other, type Point, signOf } from "../board/board.ts";
import type { Arbiter } from "./arbiter.ts";
import { Corrections } from "./corrections.ts";
import type { Asking, Glance, Seen } from "./network.ts";
import { turnedGlance } from "./turned.ts";

// Scores are compared in units of a position's doubt, so that a search looks harder where more is unclear.
/** In points: the largest unit. */
const MOST_DOUBT = 5;
/** How much worse than its position a move is taken to be until it is tried. */
const UNTRIED = 0.3;
/** How far a move's score is distrusted after one visit, when the best is chosen. */
const DISTRUST = 1.5;
/** A position's score is the mean of its moves', weighted by this power of their visits. */
const SHARPNESS = 1.5;
/** At the start of a search a prior also gets this much of its square root, so that more moves are tried. */
const ROOT_BONUS = 0.4;
const MOST_MOVES = 40;
/**
 * The moves within NEAR steps of the last two are always looked at. Of the rest a second is tried after WIDENING visits, and
 * more by the root of that: most orders of an endgame's plays come to the same, and depth is worth more.
 */
const NEAR = 3;
const WIDENING = 8;
/**
 * A move that beats its position's first impression by `points`, after so many `visits`, earns a prior: at most `prior`,
 * which is for `full` points. One that has earned `anywhere` is tried wherever the last moves were.
 */
const SURPRISE = { points: 1.5, visits: 4, full: 10, prior: 0.5, anywhere: 0.1 };

export interface Breadth {
  /** How much a move's prior counts against its score. */
  readonly exploration: number;
  /** Priors are raised to this power. */
  readonly power: number;
}

/** To choose a move, depth is worth more. To find the plays that were overlooked, breadth is. */
export const CHOOSING: Breadth = { exploration: 1.2, power: 0.85 };
export const FINDING: Breadth = { exploration: 1.7, power: 0.8 };

export interface Edge {
  /** Undefined for a pass. */
  readonly point: Point | undefined;
  readonly chance: number;
  /** Names the move with the stones around it, so that it is known again in other positions. */
  readonly shape: number;
  /** 0 for a move near the last two. Otherwise its place among the moves elsewhere, from 1 for the likeliest. */
  readonly aside: number;
  visits: number;
  child?: Node;
}

export type Tried = Edge & { readonly child: Node };

export interface Node {
  readonly seen: Seen;
  /** How many passes in a row led here. Two end the game. */
  readonly passes: number;
  readonly glance: Glance;
  readonly edges: Edge[];
  visits: number;
  /** As a glance has them, but by all that lies below. */
  score: number;
  doubt: number;
}

function shapeOf(board: GoBoard, point: Point | undefined, sign: number): number {
  if (point === undefined) return sign;
  const [x, y] = [board.x(point), board.y(point)];
  let shape = 2 * point + Number(sign > 0) + 2;
  for (let dy = -2; dy <= 2; dy++) {
    for (let dx = Math.abs(dy) - 2; dx <= 2 - Math.abs(dy); dx++) {
      const isOn = x + dx >= 0 && x + dx < board.width && y + dy >= 0 && y + dy < board.height;
      if (dx !== 0 || dy !== 0) shape = 3 * shape + (isOn ? board.at(point + dy * board.width + dx) + 1 : 0);
    }
  }
  return shape;
}

function edgesOf({ board, player, lastMove, previousMove }: Seen, { priors }: Glance, power: number): Edge[] {
  const total = priors.reduce((sum, { chance }) => sum + chance ** power, 0);
  const areNear = (a: Point | undefined, b: Point | undefined): boolean =>
    a !== undefined && b !== undefined && Math.abs(board.x(a) - board.x(b)) + Math.abs(board.y(a) - board.y(b)) <= NEAR;
  let elsewhere = 0;
  return priors.slice(0, MOST_MOVES).map(({ point, chance }) => ({
    point,
    chance: chance ** power / total,
    shape: shapeOf(board, point, signOf(player)),
    aside: areNear(point, lastMove) || areNear(point, previousMove) ? 0 : ++elsewhere,
    visits: 0,
  }));
}

function edgeAt({ seen, edges }: Node, point: Point | undefined): Edge {
  const known = edges.find((edge) => edge.point === point);
  const edge = known ?? {
    point,
    chance: 0,
    shape: shapeOf(seen.board, point, signOf(seen.player)),
    aside: 0,
    visits: 0,
  };
  if (!known) edges.push(edge);
  return edge;
}

/** Black's score after a move that has been tried, in the terms of the position before it. */
export function scoreAfter({ seen }: Node, { point, child }: Edge): number {
  return (child as Node).score - (point === undefined ? 0 : signOf(seen.player));
}

/** The moves that have been tried, the one that is most surely good first. */
export function ranked(node: Node): Tried[] {
  const sign = signOf(node.seen.player);
  const merit = (edge: Edge): number =>
    sign * scoreAfter(node, edge) -
    (DISTRUST * Math.min(MOST_DOUBT, node.doubt)) / Math.sqrt(Math.max(edge.visits, 0.5));
  return node.edges.filter((edge): edge is Tried => edge.child !== undefined).sort((a, b) => merit(b) - merit(a));
}

export class Tree {
  /** How many positions the network has looked at, as a measure of work. */
  work = 0;
  private readonly nodes = new Map<string, Node>();
  /** By a move's shape: a prior that it has earned, which holds wherever that shape recurs. */
  private readonly earned = new Map<number, number>();

  constructor(
    private readonly budget: Budget,
    private readonly arbiter: Arbiter,
    private readonly breadth: Breadth,
    private readonly corrections = new Corrections(),
  ) {}

  *nodeAt(seen: Seen, passes = 0, guess?: number): Asking<Node> {
    const { board, player, ko } = seen;
    const key = `${player}${ko} ${passes}${board.key}`;
    let node = this.nodes.get(key);
    if (node) return node;
    const first = yield* turnedGlance({ seen, guess }, this.work);
    const glance = this.corrections.correct(seen, this.arbiter.correct(board, first));
    node = {
      seen,
      passes,
      glance,
      edges: edgesOf(seen, glance, this.breadth.power),
      visits: 1,
      score: glance.score,
      doubt: glance.doubt,
    };
    this.nodes.set(key, node);
    this.work++;
    this.budget.check();
    return node;
  }

  /** The edge of a legal move, with its child, however unlikely the move is. */
  *edgeOf(node: Node, point: Point | undefined): Asking<Tried> {
    const edge = edgeAt(node, point);
    return Object.assign(edge, { child: yield* this.childOf(node, edge) });
  }

  /** Makes a move likely wherever the stones around it stand as they do now, until a search learns better. */
  suggest(node: Node, point: Point, chance: number): void {
    const { board, player, ko } = node.seen;
    if (point === ko || !board.canPlay(point, signOf(player)) || !this.corrections.allows(node.seen, point)) return;
    const { shape } = edgeAt(node, point);
    if (!this.earned.has(shape)) this.earned.set(shape, chance);
  }

  /** Looks at about so many new positions below `root`, but not below the move that is `barred`. */
  *search(root: Node, work: number, barred?: Edge): Asking<void> {
    // Near the end of a game there may be few new positions to find.
    for (let end = this.work + work, left = 4 * work; this.work < end && left > 0; left--)
      yield* this.explore(root, barred);
  }

  private *explore(root: Node, barred?: Edge): Asking<void> {
    const path = [root];
    const taken: Edge[] = [];
    for (let node = root, work = this.work; node.passes < 2 && this.work === work; ) {
      const edge = this.pick(node, path, barred);
      if (!edge) break;
      const child = edge.child ?? (yield* this.childOf(node, edge));
      edge.visits++;
      taken.push(edge);
      // A child that other lines have searched further already has the answer.
      if (child.visits > edge.visits || path.includes(child)) break;
      path.push(child);
      node = child;
    }
    for (let i = path.length - 1; i >= 0; i--) this.revalue(path[i], taken[i]);
  }

  private *childOf(node: Node, edge: Edge): Asking<Node> {
    if (edge.child) return edge.child;
    const { board, player, lastMove } = node.seen;
    const { point } = edge;
    const played = point === undefined ? { board, ko: undefined } : board.play(point, signOf(player));
    const seen = { board: played.board, ko: played.ko, player: other(player), lastMove: point, previousMove: lastMove };
    const [passes, cost] = point === undefined ? [node.passes + 1, 0] : [0, signOf(player)];
    edge.child = yield* this.nodeAt(seen, passes, node.score + cost);
    return edge.child;
  }

  private pick(node: Node, path: readonly Node[], barred?: Edge): Edge | undefined {
    const sign = signOf(node.seen.player);
    const unit = Math.min(MOST_DOUBT, node.glance.doubt);
    const visits = node.edges.reduce((sum, edge) => sum + (edge === barred ? 0 : edge.visits), 1);
    const reach = this.breadth.exploration * unit * Math.sqrt(visits);
    const widest = path.length === 1 ? Infinity : 1 + Math.sqrt(visits / WIDENING);
    const floor = path.length === 1 ? ROOT_BONUS : 0;
    let [best, top] = [undefined as Edge | undefined, -Infinity];
    for (const edge of node.edges) {
      if (edge === barred || (edge.child && path.includes(edge.child))) continue;
      const earned = this.earned.get(edge.shape) ?? 0;
      if (edge.aside > widest && edge.visits === 0 && earned < SURPRISE.anywhere) continue;
      const prior = Math.max(edge.chance + floor * Math.sqrt(edge.chance), earned);
      const score = edge.child ? sign * scoreAfter(node, edge) : sign * node.score - UNTRIED * unit;
      const merit = score + (reach * prior) / (1 + edge.visits);
      if (merit > top) [best, top] = [edge, merit];
    }
    return best;
  }

  private revalue(node: Node, taken: Edge | undefined): void {
    node.visits++;
    if (!taken) return;
    const sign = signOf(node.seen.player);
    let most = taken;
    for (const edge of node.edges) if (edge.visits > most.visits) most = edge;
    const lead = sign * scoreAfter(node, most);
    const unit = Math.min(MOST_DOUBT, node.glance.doubt);
    let [weight, score, doubt] = [0, 0, 0];
    for (const edge of node.edges) {
      if (edge.visits === 0) continue;
      const after = scoreAfter(node, edge);
      // A move that is known to be worse was only tried, and would not be played.
      const share = edge.visits ** SHARPNESS * Math.exp(Math.min(0.5, (sign * after - lead) / unit));
      weight += share;
      score += share * after;
      doubt += share * (edge.child as Node).doubt;
    }
    node.score = (score + node.glance.score) / (weight + 1);
    node.doubt = (doubt + node.glance.doubt) / (weight + 1);
    if (taken.visits >= SURPRISE.visits) this.learn(node, taken);
  }

  /** A prior is soon earned and slowly lost, since many positions are searched too briefly to see why the move is good. */
  private learn(node: Node, taken: Edge): void {
    const surprise = signOf(node.seen.player) * (scoreAfter(node, taken) - node.glance.score);
    const prior = surprise < SURPRISE.points ? 0 : SURPRISE.prior * Math.min(1, surprise / SURPRISE.full);
    const before = this.earned.get(taken.shape) ?? 0;
    if (prior > 0 || before > 0)
      this.earned.set(taken.shape, before + (prior - before) * (prior > before ? 0.3 : 0.02));
  }
}
