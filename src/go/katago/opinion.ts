// What KataGo thinks of a position, asked through its analysis protocol. Running the program is run/katago.ts.

import { InputError } from "../../base/errors.ts";
import { type Colour, colourLetter, colourOf, type GoBoard, other, type Point, signOf } from "../board/board.ts";
import type { GoPosition } from "../board/position.ts";
import { type GoRules, marginOverArea, RULE_BOOKS } from "../board/rules.ts";
import type { Seen } from "../network/network.ts";
import type { Ownership } from "../ownership/playouts.ts";

/** The fields of a reply that are used. All are from Black's side. */
export interface KataGoReply {
  readonly rootInfo: { readonly scoreLead: number };
  readonly moveInfos: readonly {
    readonly move: string;
    readonly scoreLead: number;
    readonly visits: number;
    readonly order: number;
  }[];
  readonly ownership?: readonly number[];
  readonly policy?: readonly number[];
}

export interface KataGo {
  ask(query: Record<string, unknown>): Promise<KataGoReply>;
}

export interface RatedMove {
  /** Undefined for a pass. */
  readonly point: Point | undefined;
  /** Black's final margin after it. */
  readonly score: number;
  readonly visits: number;
}

/** Plain data, so that it can go to another thread. */
export interface Opinion {
  readonly ownership: Readonly<Ownership> | readonly number[];
  /** By point: how likely each player is to play there, if it is his turn. */
  readonly policy: Readonly<Record<Colour, readonly number[]>>;
  /** Its own choice first. */
  readonly moves: readonly RatedMove[];
}

export interface Inquiry {
  readonly player: Colour;
  readonly rules: GoRules;
  readonly visits: number;
  readonly seconds: number;
}

const RULES: Readonly<Partial<Record<GoRules, string>>> = { nz: "new-zealand", ing: "new-zealand" };
const MOST_KOMI = 150;

/** The board before its last move or two, and those moves. Only they can give KataGo a ko ban, and it plays better for them. */
function historyOf(
  { board, lastMove, previousMove, ko }: Omit<Seen, "player">,
  player: Colour,
): { start: GoBoard; moves: Point[] } {
  if (lastMove === undefined || board.at(lastMove) !== -signOf(player)) return { start: board, moves: [] };
  const start = board.with([lastMove], 0);
  if (ko !== undefined) return { start: start.with([ko], signOf(player)), moves: [lastMove] };
  if (previousMove === undefined || board.at(previousMove) !== signOf(player)) return { start, moves: [lastMove] };
  return { start: start.with([previousMove], 0), moves: [previousMove, lastMove] };
}

/** The fields that describe a position, and what must be added to KataGo's lead with no komi to give a playout's score. */
export function queryOf(seen: Seen, rules: GoRules): { query: Record<string, unknown>; uncounted: number } {
  const { board, player, ko } = seen;
  const { start, moves } = historyOf(seen, player);
  const placed = (on: GoBoard, point: Point): string[] => [colourLetter(colourOf(on.at(point))), on.name(point)];
  const query = {
    initialStones: start.points.filter((point) => start.at(point) !== 0).map((point) => placed(start, point)),
    initialPlayer: colourLetter(moves.length === 1 ? other(player) : player),
    moves: moves.map((point) => placed(board, point)),
    rules: RULES[rules] ?? rules,
    whiteHandicapBonus: "0",
    boardXSize: board.width,
    boardYSize: board.height,
  };
  // Under territory scoring KataGo counts no stones, and only the captures that it has seen.
  const stones = board.points.reduce((sum, point) => sum + board.at(point), 0);
  const taken = ko !== undefined && moves.length > 0 ? -signOf(player) : 0;
  return { query, uncounted: RULE_BOOKS[rules].scoring === "area" ? 0 : stones - taken };
}

export function allowedKomi(komi: number): number {
  return Math.max(-MOST_KOMI, Math.min(MOST_KOMI, Math.round(2 * komi) / 2));
}

/** The questions about one position. A network counts best in a close game, so the komi is moved to make it one. */
export class Consultation {
  private readonly query: Record<string, unknown>;
  /** Black's final margin, less KataGo's lead with no komi. */
  private readonly margin: number;
  private komi: number;

  constructor(
    private readonly katago: KataGo,
    private readonly position: GoPosition,
    private readonly inquiry: Inquiry,
  ) {
    const { player, rules } = inquiry;
    const { query, uncounted } = queryOf({ ...position, player }, rules);
    this.query = query;
    this.margin = marginOverArea(position, rules).toNumber() + uncounted;
    this.komi = allowedKomi(-this.margin);
  }

  async opinion(): Promise<Opinion> {
    const { player, visits, seconds } = this.inquiry;
    const glance = { maxVisits: 1, includePolicy: true };
    for (let tries = 0, lead = Infinity; tries < 3 && Math.abs(lead) > 1; tries++) {
      lead = (await this.ask(glance)).rootInfo.scoreLead;
      this.komi = allowedKomi(this.komi + lead);
    }
    const passed = [...(this.query.moves as string[][]), [colourLetter(player), "pass"]];
    const theirs = (await this.ask({ ...glance, moves: passed })).policy;
    const reply = await this.ask({
      maxVisits: visits,
      includePolicy: true,
      includeOwnership: true,
      overrideSettings: { maxTime: seconds },
    });
    const { ownership, policy } = reply;
    if (ownership?.length !== this.position.board.points.length || !policy || !theirs) {
      throw new InputError("KataGo's reply lacks the ownership or the policy");
    }
    const policies = player === "black" ? { black: policy, white: theirs } : { black: theirs, white: policy };
    return { ownership, policy: policies, moves: this.rated(reply) };
  }

  private ask(fields: Record<string, unknown>): Promise<KataGoReply> {
    return this.katago.ask({ ...this.query, komi: this.komi, ...fields });
  }

  private rated({ moveInfos }: KataGoReply): RatedMove[] {
    return moveInfos
      .toSorted((a, b) => a.order - b.order)
      .map(({ move, scoreLead, visits }) => ({
        point: move === "pass" ? undefined : this.position.board.point(move),
        score: scoreLead + this.komi + this.margin,
        visits,
      }));
  }
}
