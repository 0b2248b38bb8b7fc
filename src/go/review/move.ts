// Judges one move of a record, from what was read of it and its entry in the ledger.
import { Rational } from "../../base/rational.ts";
import { firstFew } from "../../base/text.ts";
import { points } from "../../ko/wording.ts";
import { type Colour, moveName, signOf } from "../board/board.ts";
import type { GameRecord } from "../read/game-record.ts";
import { inHalves } from "../regions/estimate.ts";
import type { Counted } from "./contrast.ts";
import type { Entry, Reading, Try } from "./ledger.ts";
import { type Difference, explain, type Mistake } from "./mistake.ts";

/** A position of the game. Fractions are strings, as in the other JSON. */
export interface ReviewedPosition {
  /** Black's final margin with best play. Null if it is too early to say. */
  readonly score: string | null;
  readonly scoreExact: boolean;
  /** Half of what it would cost to pass, under territory scoring. It is an estimate. */
  readonly temperature: string | null;
}

export interface ReviewedLine extends Counted {
  /** Black's final margin. */
  readonly score: string;
  /** What that has in it beyond the players' sure points and the komi: Black's share of what is still to be played. */
  readonly unsettled: string;
}

/** A move, with the position that it was played in. */
export interface ReviewedMove extends ReviewedPosition {
  readonly number: number;
  readonly player: Colour;
  /** A point, or `pass`. */
  readonly move: string;
  /** Null if the move could not be judged, and `why` then says why not. */
  readonly loss: string | null;
  /** Whether the loss is proved. Otherwise it is an estimate, to the half point. */
  readonly exact: boolean;
  readonly basis?: "search" | "network" | "katago";
  /** Set if the lines show much less of a loss than the score does. */
  readonly unclear?: true;
  /** The rest are given for a mistake: a proved loss, or an estimated one that is beyond the search's error. */
  readonly better?: string;
  readonly reason?: Mistake;
  readonly why?: string;
  /** Both start without the `lifted` stones, which were declared dead. */
  readonly lines?: { readonly played: ReviewedLine; readonly better: ReviewedLine; readonly lifted: readonly string[] };
  /** Where the points went, the most first. */
  readonly account?: readonly Difference[];
  readonly tries?: readonly Try[];
}

/** In points: if the score falls by this much and no line shows why, the move is not judged. */
const UNEXPLAINED = 8;

export function reviewedPosition({ early, temperature }: Reading, { score, scoreExact }: Entry): ReviewedPosition {
  return early
    ? { score: null, scoreExact: false, temperature: null }
    : { score: `${score}`, scoreExact, temperature: `${inHalves(temperature)}` };
}

export interface Setting {
  readonly record: GameRecord;
  readonly komi: Rational;
  readonly network: "network" | "katago";
}

export function reviewedMove(number: number, reading: Reading, entry: Entry, setting: Setting): ReviewedMove {
  const { record, komi, network } = setting;
  const { colour: player, point } = record.moves[number - 1];
  const { early, least, error, unread, contrast, tries } = reading;
  const { score, loss, exact } = entry;
  const heading = { number, player, move: moveName(record.end.board, point), ...reviewedPosition(reading, entry) };
  const unjudged = (why: string): ReviewedMove => ({ ...heading, loss: null, exact: false, why });
  if (!loss) return unjudged("the move is not legal as the board stood");
  if (early) return unjudged("too much of the board is open");

  const judged = { ...heading, loss: `${loss}`, exact, basis: exact ? "search" : network } as const;
  if (exact ? loss.sign === 0 : loss.toNumber() < least) {
    return unread ? unjudged(`the fate of the stones at ${firstFew(unread, 1, String)} is not read out`) : judged;
  }
  if (!exact && loss.toNumber() < error) return unjudged("the position is too sharp to tell a small loss from none");
  const shown = contrast?.places.reduce((sum, { swing }) => sum + swing, 0) ?? 0;
  const { board, lastMove } = record.after(number - 1);
  const later = record.moves.slice(number);
  const isShown = contrast && (exact || shown >= loss.toNumber() / 4);
  const explanation = isShown && explain({ board, player, number, lastMove, contrast, loss, exact, later });
  if (!contrast || !explanation) {
    const why = `the score moves by about ${points(loss)} here, and no line shows why`;
    return loss.toNumber() < UNEXPLAINED ? { ...judged, unclear: true } : unjudged(why);
  }

  const lineOf = (counted: Counted, end: Rational): ReviewedLine => {
    const sure = Rational.of(counted.points.black - counted.points.white);
    return { ...counted, score: `${end}`, unsettled: `${end.subtract(sure).add(komi)}` };
  };
  const lines = {
    played: lineOf(contrast.played, score.subtract(loss.multiply(Rational.of(signOf(player))))),
    better: lineOf(contrast.better, score),
    lifted: contrast.lifted,
  };
  return { ...judged, better: contrast.better.moves[0], ...explanation, lines, tries };
}
