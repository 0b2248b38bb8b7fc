// What `lz-analyze` and its relatives ask for: `[colour] [interval]`, and then options by name.
import { InputError } from "../../base/errors.ts";
import type { Colour, GoBoard, Point } from "../board/board.ts";
import { COLOUR, colour, integer, keyword, matching, pointAt, syntaxError, vertex } from "./arguments.ts";

/** Leela Zero's or KataGo's. */
export type Dialect = "lz" | "kata";

/** For so many moves from the position, the player may make none of these moves, or `only` these. */
export interface Restriction {
  readonly player: Colour;
  /** Undefined is a pass. */
  readonly moves: ReadonlySet<Point | undefined>;
  readonly only: boolean;
  readonly depth: number;
}

export interface AnalysisRequest {
  dialect: Dialect;
  player?: Colour;
  /** In hundredths of a second. */
  interval: number;
  minmoves: number;
  maxmoves: number;
  restrictions: Restriction[];
  ownership?: boolean;
  rootInfo?: boolean;
}

const OPTIONS = ["interval", "minmoves", "maxmoves", "avoid", "allow"] as const;
/** KataGo's figures that playouts do not give. They may be turned off, but not on. */
const LACKING = [
  "ownershipStdev",
  "movesOwnership",
  "movesOwnershipStdev",
  "pvVisits",
  "pvEdgeVisits",
  "noResultValue",
] as const;
const KATA_OPTIONS = [...OPTIONS, "ownership", "rootInfo", ...LACKING] as const;

/** Whether a move may be made after `ply` others. */
export function permits(
  restrictions: readonly Restriction[],
  player: Colour,
  move: Point | undefined,
  ply: number,
): boolean {
  return restrictions.every(
    (each) => each.player !== player || ply >= each.depth || each.moves.has(move) === each.only,
  );
}

function positive(words: string[], what: string): number {
  return integer(words) || syntaxError(`${what} must be at least 1`);
}

function readRestriction(words: string[], board: GoBoard, only: boolean): Restriction {
  const player = colour(words);
  const names = matching("a list of vertices", /[^,]/)(words).split(",").filter(Boolean);
  const moves = new Set(names.map((name) => pointAt(board, vertex([name]), "bad vertex list")));
  return { player, moves, only, depth: positive(words, "a depth") };
}

export function readRequest(words: string[], dialect: Dialect, board: GoBoard): AnalysisRequest {
  const player = COLOUR.test(words[0] ?? "") ? colour(words) : undefined;
  const interval = /^\d/.test(words[0] ?? "") ? integer(words) : 100;
  const request: AnalysisRequest = { dialect, player, interval, minmoves: 0, maxmoves: Infinity, restrictions: [] };
  while (words.length > 0) {
    const option = keyword(...(dialect === "lz" ? OPTIONS : KATA_OPTIONS))(words);
    if (option === "interval" || option === "minmoves") request[option] = integer(words);
    else if (option === "maxmoves") request.maxmoves = positive(words, option);
    else if (option === "avoid" || option === "allow") {
      request.restrictions.push(readRestriction(words, board, option === "allow"));
    } else {
      const wanted = keyword("true", "false")(words) === "true";
      if (option === "ownership" || option === "rootInfo") request[option] = wanted;
      else if (wanted) throw new InputError(`cannot analyse with the option ${option}`);
    }
  }
  return request;
}
