// One position of a review, with its search.
import type { Rational } from "../../base/rational.ts";
import { type Point, signOf } from "../board/board.ts";
import { marginOverArea } from "../board/rules.ts";
import { outcomeAfter } from "../network/line.ts";
import { type Node, ranked, scoreAfter, type Tree, type Tried } from "../network/tree.ts";
import { isBare, isEarly } from "../verdict/forecast.ts";
import type { Reading } from "./ledger.ts";
import type { Moment } from "./moment.ts";
import type { Proved } from "./proof.ts";

/** A group is unread if it has this many stones in doubt at the ends of the best lines, and the score is this doubtful. */
const UNREAD = { stones: 5, doubt: 4, ownership: 0.5 };
/** In points. With less doubt than this, a loss of one point is a mistake; otherwise it takes two. */
const QUIET = 1.5;
/** A loss cannot be told from none if it is less than these shares of the better move's doubt, or of the temperature. */
const ERROR = { doubt: 0.7, temperature: 0.5 };
/** The best of many moves is likely to be overrated. This much of its doubt is taken off, over the root of its visits. */
const DISTRUST = 0.8;

/** One position and its search. */
export class Study {
  played: Tried | undefined;
  proved: Proved | undefined;
  counted: Rational | undefined;
  checks = 0;
  readonly sign: number;
  readonly early: boolean;
  private readonly margin: number;
  /** What the search charges for a stone that the rules do not. */
  private readonly refund: number;

  constructor(
    readonly moment: Moment,
    readonly tree: Tree,
    readonly node: Node,
    readonly pass: Tried,
  ) {
    const { position, situation, rules } = moment;
    const { board } = node.seen;
    const { ownership } = node.glance;
    this.sign = signOf(situation.player);
    this.early = isBare(situation) || isEarly(situation, ownership);
    const touches = (point: Point, sign: number): boolean =>
      board.neighbours(point).some((next) => board.at(next) === sign && sign * ownership[next] > 0);
    const hasDame = board.points.some((point) => board.at(point) === 0 && touches(point, 1) && touches(point, -1));
    // By area a stone costs nothing once the dame are filled.
    this.refund = situation.scoring === "area" && !hasDame ? this.sign : 0;
    // The search counts by territory. By area the player to move has a point more if he also has the last move.
    this.margin =
      marginOverArea(position, rules).toNumber() + (situation.scoring === "area" && hasDame ? this.sign / 2 : 0);
  }

  /** The best move that was not played. */
  get other(): Tried | undefined {
    return ranked(this.node).find((edge) => edge !== this.played);
  }

  scoreOf(edge: Tried): number {
    return this.margin + scoreAfter(this.node, edge) + (edge.point === undefined ? 0 : this.refund);
  }

  /** The score of a move that was not played, as far as it can be relied on. */
  trusted(edge: Tried): number {
    return this.scoreOf(edge) - (this.sign * DISTRUST * edge.child.doubt) / Math.sqrt(edge.child.visits);
  }

  get reading(): Reading {
    const { moment, node, other, played, proved, sign } = this;
    const { player } = node.seen;
    const score = this.scoreOf(ranked(node)[0]);
    const temperature = Math.max(0, (sign * (score - this.scoreOf(this.pass))) / 2);
    const known = proved?.score ?? this.counted;
    return {
      player,
      score,
      early: (this.early && !proved) || undefined,
      known: known && { score: `${known}`, exact: proved !== undefined },
      temperature,
      error: Math.max(ERROR.doubt * (other?.child.doubt ?? 0), ERROR.temperature * temperature),
      least: node.doubt < QUIET ? 1 : 2,
      played: played && { score: this.scoreOf(played), leadsOn: moment.played?.leadsOn === true },
      other: other && this.trusted(other),
    };
  }

  get unread(): string[] | undefined {
    const { node } = this;
    if (this.proved || this.counted || node.doubt < UNREAD.doubt) return undefined;
    const { board } = node.seen;
    const { ownership } = outcomeAfter(node, ranked(node)[0]);
    const groups = board
      .components((point) => Math.abs(ownership[point]) < UNREAD.ownership)
      .map((area) => area.filter((point) => board.at(point) !== 0));
    const [largest = []] = groups.sort((a, b) => b.length - a.length);
    return largest.length < UNREAD.stones ? undefined : largest.map((point) => board.name(point));
  }
}
