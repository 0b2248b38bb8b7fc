// How large a script's values may grow.

import { LimitError } from "../../base/errors.ts";
import { grouped } from "../../base/text.ts";
import type { Engine } from "../../short/engine.ts";

/** The most items of a list or a sum as it is written. */
export const MOST_ITEMS = 1_000_000;
/** The most items that a loop may collect, or that a range may be written out to. */
export const MOST_COLLECTED = 20_000_000;
export const LONGEST_TEXT = 100_000_000;
const ITEM_BYTES = 32;

/** Variables let a list or a sum double with each statement, so their size is bounded. */
export function checkItems(count: number): void {
  if (count > MOST_ITEMS) throw new LimitError("size", `a list or a sum holds at most ${grouped(MOST_ITEMS)} items`);
}

export function checkedText(text: string): string {
  if (text.length <= LONGEST_TEXT) return text;
  throw new LimitError("size", `a text has at most ${grouped(LONGEST_TEXT)} characters`);
}

/** Call before a list of `length` items is made. */
export function checkLength(length: number, engine: Engine): void {
  if (length > MOST_COLLECTED) throw new LimitError("size", `a list holds at most ${grouped(MOST_COLLECTED)} items`);
  engine.budget.tick(length >> 2);
  if (length > 65535) engine.budget.reserve(8 * length, engine.bytes + ITEM_BYTES * length);
}
