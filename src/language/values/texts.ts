// Making and reading a script's texts within the limits of time and memory. JavaScript joins two texts by pointing to
// both, and copies them when the result is first read; and a piece of a text keeps the whole alive.

import { LimitError } from "../../base/errors.ts";
import { grouped } from "../../base/text.ts";
import type { Engine } from "../../short/engine.ts";
import { accountOf, allocate, held, release } from "./holdings.ts";
import { CHARACTER_BYTES, HEADER_BYTES, LONG_TEXT } from "./survey.ts";

export const LONGEST_TEXT = 100_000_000;

function checkLength(length: number): void {
  if (length > LONGEST_TEXT) throw new LimitError("size", `a text has at most ${grouped(LONGEST_TEXT)} characters`);
}

/** Call before a text of `length` characters is made. `characterBytes` includes the room that the work takes. */
export function allocateText(length: number, engine: Engine, characterBytes = CHARACTER_BYTES): void {
  checkLength(length);
  allocate(HEADER_BYTES + characterBytes * length, engine);
  if (length >= LONG_TEXT) accountOf(engine).texts.add(length);
}

/** For a text that has been made, and whose length was not known before. */
export function madeText(text: string, engine: Engine): string {
  allocateText(text.length, engine);
  return text;
}

/** Call before the characters of a text are looked at. */
export function readText(text: string, engine: Engine): string {
  if (text.length < LONG_TEXT) return text;
  const account = accountOf(engine);
  const bytes = Math.min(account.deferred, CHARACTER_BYTES * text.length);
  account.deferred -= bytes;
  allocate(bytes, engine);
  engine.budget.tick(text.length >> 4);
  return text;
}

/** Matching a pattern makes JavaScript copy a joined text into one piece. */
export function inOnePiece(text: string): string {
  /^/.test(text);
  return text;
}

/** A text that grows is copied each time that it gains a thirty-second part, so that its joints stay few. */
export function concatenation(a: string, b: string, engine: Engine): string {
  const length = a.length + b.length;
  const scale = 26 - Math.clz32(length);
  if (length < LONG_TEXT) allocate(HEADER_BYTES + length, engine);
  else if (length >> scale === Math.max(a.length, b.length) >> scale) {
    checkLength(length);
    allocate(HEADER_BYTES, engine);
    const account = accountOf(engine);
    // Twice the limit is enough to make readers look at the memory.
    account.deferred = Math.min(account.deferred + CHARACTER_BYTES * length, 2 ** 21 * engine.budget.megabytes);
    account.texts.add(length);
  } else {
    allocateText(length, engine);
    return inOnePiece(a + b);
  }
  return a + b;
}

/** A piece of `whole`, which is copied if it would keep alive a text of a greater order of size. */
export function detached(piece: string, whole: string, engine: Engine): string {
  allocateText(piece.length, engine);
  return whole.length < LONG_TEXT || Math.clz32(piece.length) === Math.clz32(whole.length)
    ? piece
    : inOnePiece(` ${piece}`).slice(1);
}

/** The texts of some items, with a separator between them. */
export function joinedText<T>(
  items: Iterable<T>,
  textOf: (item: T) => string,
  separator: string,
  engine: Engine,
): string {
  const height = held.length;
  let text = "";
  let between = "";
  try {
    for (const item of items) {
      const piece = between + textOf(item);
      between = separator;
      engine.budget.tick();
      if (text.length + piece.length < LONG_TEXT) text += piece;
      else held[height] = text = text === "" ? piece : concatenation(text, piece, engine);
    }
    return text;
  } finally {
    release(height);
  }
}
