// PGSolver's formats as the library takes them: as text, or as a file's bytes in any usual encoding.

import { decodeSync } from "../../base/encodings.ts";
import { readParitySolution } from "./files.ts";
import type { ParityGame, ParitySolution } from "./game.ts";
import { type ReadOptions, readParityGame } from "./read.ts";

function utf8Of(source: string | Uint8Array): Uint8Array {
  return typeof source === "string" ? new TextEncoder().encode(source) : decodeSync(source).utf8();
}

/**
 * Reads a game in PGSolver's format. The header may give the number of vertices or any bound on their ids, or be
 * absent. Throws an InputError with the line of any fault.
 */
export function parseParityGame(source: string | Uint8Array, options: ReadOptions = {}): ParityGame {
  return readParityGame(utf8Of(source), options);
}

/** Reads a whole solution of `game` in PGSolver's format. It is not checked to be right: see `verifyParity`. */
export function parseParitySolution(source: string | Uint8Array, game: ParityGame): ParitySolution {
  return readParitySolution(utf8Of(source), game);
}
