import { decode } from "../../../src/base/decode.ts";
import type { GoPosition } from "../../../src/go/board/position.ts";
import { recordDecoding } from "../../../src/go/read/decoding.ts";
import { parseGoText } from "../../../src/go/read/read.ts";
import { formatWorkspace, type Work, type Workspace } from "../../state/workspace.ts";

/** All that an analysis depends on. */
export type Question = Omit<Work["go"], "seconds" | "review" | "problem">;

export function questionOf({ seconds, review, problem, ...question }: Work["go"]): Question {
  return question;
}

export function freshWork(source: string): Work["go"] {
  const unmarked = { region: null, alive: [], dead: [] };
  return {
    source,
    game: 1,
    variation: [],
    move: null,
    ...unmarked,
    scoring: "territory",
    moves: "search",
    seconds: 20,
  };
}

/** The Go view on a new record. It throws if the record cannot be read or kept, before any work is replaced. */
export function workspaceOf(source: string): Workspace {
  const workspace: Workspace = { view: "go", work: { go: freshWork(source) } };
  formatWorkspace(workspace);
  parseGoText(source);
  return workspace;
}

export async function workspaceOfFile(bytes: Uint8Array): Promise<Workspace> {
  return workspaceOf((await decode(bytes, recordDecoding(bytes))).text());
}

export function positionOf({ source, game, variation, move, moves }: Question): GoPosition {
  return parseGoText(source, {
    game,
    variation,
    move: move ?? undefined,
    beforeVariations: moves === "variations",
  });
}
