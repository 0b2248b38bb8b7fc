// The state that GTP's commands change.
import { InputError } from "../../base/errors.ts";
import { Rational } from "../../base/rational.ts";
import { type Colour, GoBoard, other, type Point } from "../board/board.ts";
import type { GoPosition } from "../board/position.ts";
import { type GoRules, RULE_BOOKS } from "../board/rules.ts";
import type { GameRecord } from "../read/game-record.ts";
import { advance, applyNode, type RecordedMove, type Replay, startOf } from "../read/record.ts";

export class GtpGame {
  komi = Rational.ZERO;
  rules: GoRules;
  private handicap = { stones: 0, maybeSetup: false };
  /** The start, and the state after each move. */
  private history: Replay[] = [startOf(GoBoard.empty(19))];

  /** Rules that are given overrule those of a record. */
  constructor(private readonly given?: GoRules) {
    this.rules = given ?? "japanese";
  }

  get board(): GoBoard {
    return this.now.board;
  }

  private get now(): Replay {
    return this.history[this.history.length - 1];
  }

  /** With this player to move, or else whoever did not move last. */
  position(player: Colour | undefined = this.now.toPlay): GoPosition {
    const { now, komi, rules } = this;
    const handicap = this.handicap.maybeSetup && !this.opensInTurn(player) ? 0 : this.handicap.stones;
    const ko = player === now.toPlay ? now.ko : undefined;
    return {
      ...now,
      komi,
      handicap,
      rules,
      ko,
      toPlay: player,
      marks: [],
      moves: now.move,
      games: 1,
      comment: "",
      node: undefined,
    };
  }

  clear(board = GoBoard.empty(this.board.width, this.board.height)): void {
    this.history = [startOf(board)];
    this.handicap = { stones: 0, maybeSetup: false };
  }

  /** Sabaki sends the black stones of any set-up as a handicap, and then the white ones as moves. */
  placeHandicap(points: readonly Point[], { maybeSetup = false } = {}): void {
    if (this.board.points.some((point) => this.board.at(point) !== 0)) throw new InputError("board not empty");
    this.history = [startOf(this.board.with(points, 1), "white")];
    this.handicap = { stones: points.length, maybeSetup };
  }

  /** Replays a record up to and with move `last`. */
  load(record: GameRecord, last: number): void {
    const start = record.after(0);
    this.rules = this.given ?? start.rules ?? "japanese";
    this.komi = start.komi;
    this.handicap = { stones: start.handicap ?? 0, maybeSetup: false };
    this.history = [start];
    for (const nodes of record.line.slice(1, last + 1)) {
      this.history.push(nodes.reduce((state, node) => applyNode(state, node), this.now));
    }
  }

  play(move: RecordedMove): void {
    const next = this.after(move);
    if (!next) throw new InputError("illegal move");
    this.history.push(next);
  }

  undo(): void {
    if (this.history.length === 1) throw new InputError("cannot undo");
    this.history.pop();
  }

  /** Whether a move is legal under any rule on repetition. */
  isSafe(move: RecordedMove): boolean {
    const next = this.after(move)?.board.toString();
    return move.point === undefined || (next !== undefined && this.history.every(({ board }) => `${board}` !== next));
  }

  /** Whether White moved first and Black second, as after a real handicap, with `player` to move now. */
  private opensInTurn(player: Colour | undefined): boolean {
    const movers = [...this.history.slice(1, 3).map(({ toPlay }) => other(toPlay as Colour)), player];
    return movers[0] === "white" && movers[1] !== "white";
  }

  private after(move: RecordedMove): Replay | undefined {
    if (move.point !== undefined && this.board.at(move.point) !== 0) return undefined;
    const next = advance(this.now, move, RULE_BOOKS[this.rules].suicide);
    return next.foul ? undefined : next;
  }
}
