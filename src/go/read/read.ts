import { LimitError } from "../../base/errors.ts";
import type { GoPosition, GoReadOptions } from "../board/position.ts";
import { parseDiagram } from "./diagram.ts";
import { decodeRecord } from "./encoding.ts";
import { positionIn } from "./record.ts";
import { looksLikeSgf, parseSgf } from "./sgf.ts";

const MAX_MEGABYTES = 64;

/** Reads SGF, a `$$` diagram or plain rows, as text or as a file's bytes in any usual encoding. */
export function parseGoPosition(source: string | Uint8Array, options: GoReadOptions = {}): GoPosition {
  if (source.length > MAX_MEGABYTES * 2 ** 20) throw new LimitError("size", `the file is over ${MAX_MEGABYTES} MB`);
  const text = (typeof source === "string" ? source : decodeRecord(source)).replace(/^\uFEFF/, "");
  const isSgf = /^\s*\(/.test(text) || (looksLikeSgf(text) && !/^[ \t>]*(\[go\])?\$\$/m.test(text));
  return isSgf ? positionIn(parseSgf(text), options) : parseDiagram(text, options);
}
