// The mex of a heap's options where no sparse space helps, so that any split may matter. The first splits are marked.
// The values that are still missing are then sought among the others: eight values in sixteen splits at a time.

import type { Meter } from "../../base/meter.ts";
import { instanceOf, moduleOf, newMemory, PAGE } from "../../base/webassembly.ts";
import type { HeapRules } from "./rules.ts";
import { PAGES, WASM } from "./wasm.ts";

interface SplitExports {
  readonly memory: WebAssembly.Memory;
  mark(small: number, large: number, count: number): void;
  seek(from: number, end: number): number;
  sift(small: number, large: number, count: number, stride: number, places: number, missing: number): number;
}

const WORDS = 2 * PAGE;
/** More splits are marked, or fewer, until a heap takes about so many searches. */
const SEARCHES = 1.25;

/**
 * Its memory has a page with a byte for each value, and one for the search. Then come the heaps' values, and the same in
 * reverse order: first as words, and then as bytes, once for each hexadecimal digit.
 */
export class Splits {
  private readonly wasm = instanceOf<SplitExports>(moduleOf(WASM), { env: { memory: newMemory(PAGES) } });
  private words = new Uint16Array(0);
  private bytes = new Uint8Array(0);
  private room = 0;
  private copied = 0;
  private marked = 0;

  constructor(
    private readonly rules: HeapRules,
    private readonly meter: Meter,
  ) {}

  /** `options` has a 1 at the value of each option that is no split, and ends with a value that none can have. */
  mex(values: Uint16Array, heap: number, options: Uint8Array): number {
    this.copy(values, heap);
    const { wasm, bytes, rules, room } = this;
    const end = options.length - 1;
    const digits = WORDS + 4 * room;
    bytes.set(options);
    const unmarked = rules.leaveTwo.map((take) => {
      const splits = Math.max(0, (heap - take - (rules.unequal ? 1 : 0)) >> 1);
      const count = Math.max(0, splits - this.marked) & -16;
      const large = 2 * room - (heap - take);
      wasm.mark(WORDS + 2, WORDS + 2 * large, splits - count);
      return { small: digits + 1 + splits - count, large: digits + large + splits - count, count };
    });
    for (let least = bytes.indexOf(0), searches = 1; least < end; searches++) {
      let missing = wasm.seek(least, end);
      for (const { small, large, count } of unmarked) {
        missing = wasm.sift(small, large, count, 2 * room, end > 4096 ? 4 : 3, missing);
      }
      for (let bit = 1; bit < 256 && least < end; bit *= 2, least = bytes.indexOf(0, least + 1)) {
        if ((missing & bit) === 0) continue;
        this.marked = Math.max(0, this.marked + 4 * (searches - SEARCHES));
        return least;
      }
    }
    return end;
  }

  private copy(values: Uint16Array, count: number): void {
    if (values.length > this.room) {
      const { memory } = this.wasm;
      this.meter.charge(12 * (values.length - this.room));
      this.room = values.length;
      memory.grow(Math.ceil((WORDS + 12 * this.room - memory.buffer.byteLength) / PAGE));
      this.bytes = new Uint8Array(memory.buffer);
      this.words = new Uint16Array(memory.buffer, WORDS, 2 * this.room);
      this.copied = 0;
    }
    const { room, words, bytes } = this;
    for (let n = this.copied; n < count; n++) {
      words[n] = words[2 * room - 1 - n] = values[n];
      for (let place = 0, at = WORDS + 4 * room; place < 4; place++, at += 2 * room) {
        bytes[at + n] = bytes[at + 2 * room - 1 - n] = (values[n] >> (4 * place)) & 15;
      }
    }
    this.copied = count;
  }
}
