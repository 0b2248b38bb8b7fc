// Turns what was read of each position into one account of the game, in which a move loses just what the score falls by.
import { Rational } from "../../base/rational.ts";
import { type Colour, signOf } from "../board/board.ts";
import { inHalves } from "../regions/estimate.ts";
import type { Contrast } from "./contrast.ts";

/** A move that a reader may try in place of the one that was played. */
export interface Try {
  /** The move, and how play goes on. */
  readonly moves: readonly string[];
  /** Against the better move. */
  readonly loss: string;
}

/** What was found in one position, as plain data. Scores are Black's final margin. */
export interface Reading {
  readonly player: Colour;
  /** Set if too much of the board is open for a score. */
  readonly early?: true;
  /** The search's own score. */
  readonly score: number;
  /** A score that is proved, or that was counted at the end of the game. */
  readonly known?: { readonly score: string; readonly exact: boolean };
  readonly temperature: number;
  /** In points: an estimated loss below `least` is no mistake, and one below `error` may be none. */
  readonly least: number;
  readonly error: number;
  /** Stones whose fate the search could not make out. */
  readonly unread?: readonly string[];
  /** Absent after the last move, and for an illegal one. `leadsOn` says that the next reading is of its result. */
  readonly played?: { readonly score: number; readonly leadsOn: boolean };
  /** The score of the best other move. */
  readonly other?: number;
  /** Present if the move may be a mistake. */
  readonly contrast?: Contrast;
  readonly tries?: readonly Try[];
}

export interface Entry {
  readonly score: Rational;
  readonly scoreExact: boolean;
  /** Absent if there is no move to judge. */
  readonly loss?: Rational;
  readonly exact: boolean;
}

/** In points: the search is taken to have miscounted settled ground all along, if it is no further than this from a known score. */
const MISCOUNT = 3;

/** From the end back: a position is worth the better of what followed it and what else could have. */
export function ledgerOf(readings: readonly Reading[]): Entry[] {
  const entries: Entry[] = [];
  let shift = 0;
  for (let i = readings.length - 1; i >= 0; i--) {
    const { player, score: own, known, played, other } = readings[i];
    const next = played?.leadsOn && !readings[i + 1]?.early ? entries.at(i + 1) : undefined;
    const sign = Rational.of(signOf(player));
    const after = next?.score ?? (played && inHalves(played.score + shift));
    const options = [after, other === undefined ? undefined : inHalves(other + shift)].filter(
      (each) => each !== undefined,
    );
    const [best = inHalves(own + shift)] = options.sort((a, b) => b.subtract(a).multiply(sign).sign);
    const score = known ? Rational.parse(known.score) : best;
    if (known) shift = Math.max(-MISCOUNT, Math.min(MISCOUNT, score.toNumber() - own));
    const scoreExact = known?.exact ?? false;
    const loss = after && Rational.max(Rational.ZERO, score.subtract(after).multiply(sign));
    entries[i] = { score, scoreExact, loss, exact: scoreExact && next?.scoreExact === true };
  }
  return entries;
}
