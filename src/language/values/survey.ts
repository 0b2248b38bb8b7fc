// Measuring what can be reached from some values. It reads objects' own fields, so a new kind of value needs no code
// here. The sizes are those of V8 on a 64-bit machine; a browser's are smaller.

import type { Budget } from "../../base/budget.ts";

export const SLOT_BYTES = 8;
/** What an object, an array or a text takes before its contents, and a Map for each entry. */
export const HEADER_BYTES = 48;
export const ENTRY_BYTES = 48;
/** A text may take one byte for each character, but there is no way to ask. */
export const CHARACTER_BYTES = 2;
/** From this length on, it matters whether a text is shared. */
export const LONG_TEXT = 256;
/** A Set holds at most 2^24 members. */
const MOST_SEEN = 2 ** 23;

/** For 64 bits, 128 bits and so on: the least positive and the greatest negative number that needs more. */
const BOUNDS: (readonly [bigint, bigint])[] = [];

/** At most twice too much. It only compares, which takes no time when lengths differ. */
export function bigIntBytes(n: bigint): number {
  for (let i = 0; ; i++) {
    BOUNDS[i] ??= [1n << BigInt(64 << i), -1n << BigInt(64 << i)];
    if (n < BOUNDS[i][0] && n > BOUNDS[i][1]) return 16 + (8 << i);
  }
}

/**
 * How many long texts have been made, by a class of their length. JavaScript cannot tell two equal texts from one text
 * in two places, but there are no more texts of a length than were made.
 */
export class TextTally {
  private readonly counts = new Map<number, number>();

  /** Gives how many of its class there now are. */
  add(length: number): number {
    const count = this.count(length) + 1;
    this.counts.set(classOf(length), count);
    return count;
  }

  count(length: number): number {
    return this.counts.get(classOf(length)) ?? 0;
  }
}

const classOf = (length: number): number => (Math.clz32(length) << 8) | (length & 255);

export interface Survey {
  readonly bytes: number;
  /** The long texts that were counted. */
  readonly texts: TextTally;
}

/** It stops early once it has found `most` bytes. Objects that are `charged` elsewhere are left out. */
export function survey(
  roots: readonly unknown[],
  made: TextTally,
  charged: (object: object) => boolean,
  most: number,
  budget: Budget,
): Survey {
  const seen = [new Set<object>()];
  const waiting: object[] = [roots];
  const texts = new TextTally();
  let bytes = 0;

  /** Only what a script can name, such as an item or a variable, can be a `shared` text. Keys and names never are. */
  function visit(item: unknown, shared: boolean): void {
    if (typeof item === "string") {
      const { length } = item;
      if (shared && length >= LONG_TEXT) {
        if (texts.count(length) >= Math.max(1, made.count(length))) return;
        texts.add(length);
      }
      if (length > 1) bytes += 16 + CHARACTER_BYTES * length;
    } else if (typeof item === "bigint") bytes += bigIntBytes(item);
    else if (typeof item === "object" && item !== null) {
      for (const set of seen) if (set.has(item)) return;
      if (seen[0].add(item).size === MOST_SEEN) seen.unshift(new Set());
      bytes += HEADER_BYTES;
      waiting.push(item);
      budget.tick();
    }
  }

  for (let next = waiting.pop(); next && bytes <= most; next = waiting.pop()) {
    if (Array.isArray(next)) {
      bytes += SLOT_BYTES * next.length;
      budget.tick(next.length >> 4);
      for (let i = 0; i < next.length; i++) if (typeof next[i] !== "number") visit(next[i], true);
    } else if (next instanceof Map || next instanceof Set) {
      bytes += 3 * HEADER_BYTES + ENTRY_BYTES * next.size;
      budget.tick(next.size);
      for (const key of next.keys()) visit(key, false);
      if (next instanceof Map) for (const value of next.values()) visit(value, true);
    } else if (ArrayBuffer.isView(next)) bytes += next.byteLength;
    else if (!charged(next)) {
      for (const name in next) {
        bytes += SLOT_BYTES;
        visit((next as Record<string, unknown>)[name], name === "value");
      }
    }
  }
  return { bytes, texts };
}
