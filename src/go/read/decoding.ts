// A record must be decoded before it is parsed, because in Shift JIS, Big5 and GBK a character's second byte may be
// `]` or `\`. Decoded wrongly, a value ends too soon, or runs on and swallows the next move.

import type { Decoding } from "../../base/ascii.ts";

const RUNS_ON = /\P{ASCII}(\\\])?[\s;()]{0,20}([A-Z]{1,2}\[|\)\s*$)/u;
const ENDS_SOON = /\P{ASCII}\](?!\s*([;()[]|[A-Za-z]+\s*\[|$))/u;
const GARBLED = new RegExp(`${RUNS_ON.source}|${ENDS_SOON.source}`, "u");

/** How to decode a Go file, given the encoding that the user names, if any. */
export function recordDecoding(bytes: Uint8Array, encoding?: string): Decoding {
  const start = String.fromCharCode(...bytes.subarray(0, 20_000));
  const label = /(?<![A-Z])CA\s*\[([\w .:-]{1,40})\]/.exec(start)?.[1] ?? "";
  return { encoding, declared: { label, garbled: GARBLED } };
}
