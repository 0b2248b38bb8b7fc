import type { Rational } from "../../base/rational.ts";
import type { SgfNode } from "../read/sgf.ts";
import type { Colour, GoBoard, Point } from "./board.ts";

/** A board as a file gives it, with what the file says about it. */
export interface GoPosition {
  readonly board: GoBoard;
  /** The marked points, which together are one region. */
  readonly marks: readonly Point[];
  /** How many moves led here, and how many the whole line has. */
  readonly move: number;
  readonly moves: number;
  /** How many games the file holds. */
  readonly games: number;
  readonly toPlay: Colour | undefined;
  readonly lastMove: Point | undefined;
  /** Where the player to move may not retake a ko just now. */
  readonly ko: Point | undefined;
  readonly komi: Rational;
  /** The file's komi, if it is not a number and so was left out. @internal */
  readonly unreadKomi?: string;
  /** @internal */
  readonly handicap?: boolean;
  /** The stones that each player has captured. */
  readonly prisoners: Readonly<Record<Colour, number>>;
  readonly comment: string;
  /** The SGF node, whose children are the user's variations. @internal */
  readonly node: SgfNode | undefined;
}

export interface GoReadOptions {
  /** Which game of a collection, from 1. */
  readonly game?: number;
  /** The position after this many moves. By default, the marked position, or else the end of the line. */
  readonly move?: number;
  /** The branch to follow at each fork in turn, from 1; after that, the main line. */
  readonly variation?: readonly number[];
  /** With no marks and no `move`, stop at the first fork (or the start, if there is none) and not at the end. */
  readonly beforeVariations?: boolean;
}
