// What the words around a diagram say of the position.
import type { Colour } from "../board/board.ts";

export interface MoveNote {
  readonly number: number;
  /** Another move's number, or a letter or a mark of the diagram. */
  readonly at: string;
}

const MOVE = String.raw`(?:(?:black|white) |:?[bw])?(\d{1,3}):?`;
const NOTE = new RegExp(
  String.raw`(?<![\w.])${MOVE} ?(?:(?:[a-z]+ ){0,2}?at |@ ?)(?:${MOVE}|(?:the )?([a-z]|circle|square|triangle)d?)(?![a-z\d])`,
  "gi",
);

/** Notes such as "3 at 1", "W6 connects at W2" and "4 at a". */
export function moveNotesIn(text: string): MoveNote[] {
  return [...text.matchAll(NOTE)].map(([, number, move, mark]) => ({ number: Number(number), at: move ?? mark }));
}

/** The stones that each player has captured, as GNU Go and Leela Zero print them. */
export function prisonersIn(text: string): Record<Colour, number> {
  const taken = (colour: Colour): number =>
    Number(new RegExp(String.raw`${colour} \([XO]\) (?:has captured|prisoners:) (\d{1,9})`, "i").exec(text)?.[1] ?? 0);
  return { black: taken("black"), white: taken("white") };
}

export function turnIn(text: string): Colour | undefined {
  return /\b(black|white)(?: \([XO]\))? to (?:move|play)\b/i.exec(text)?.[1].toLowerCase() as Colour | undefined;
}
