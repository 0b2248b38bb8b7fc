import { Plane } from "../base/bits.ts";
import { PairMap } from "../base/pair-map.ts";
import type { Player } from "../base/player.ts";
import type { Kernel } from "../short/values/kernel.ts";
import { LazyValues, type Signed } from "../short/values/lazy-values.ts";
import type { Id } from "../short/values/store.ts";

/** Values of a game whose position is a word for each player, so that swapping the words negates it. */
export abstract class PackedValues extends LazyValues {
  protected readonly numbers: PairMap;
  /** For each signed region, Left's word. Right's is that of its negative. */
  protected words: Int32Array;

  constructor(kernel: Kernel) {
    super(kernel);
    this.numbers = new PairMap(kernel.meter);
    this.words = kernel.meter.ints(2048);
  }

  valueOfWords(left: number, right: number): Id {
    this.begin();
    this.split(left, right);
    return this.finish();
  }

  /** See `OwnSearches.winsBeside`. */
  winsBeside(left: number, right: number, player: Player, beside: Id): boolean | undefined {
    return this.winsWith(() => (player === "left" ? this.split(left, right) : this.split(right, left)), beside);
  }

  /** Calls `emit` for each region of a position. */
  protected abstract split(left: number, right: number): void;

  protected addWords(left: number, right: number, floor: number, ceiling: number): Signed {
    const region = this.addRegion(floor, ceiling);
    if (region >= this.words.length) this.words = this.kernel.meter.grown(this.words, region + 2);
    this.words[region] = left;
    this.words[region + 1] = right;
    return region;
  }
}

/** The same, where each word is a set of cells and reflections keep the value. */
export abstract class PlaneValues extends PackedValues {
  protected readonly plane: Plane;

  constructor(kernel: Kernel, width: number) {
    super(kernel);
    this.plane = new Plane(width);
  }

  /** An integer that the region is at most. */
  protected abstract ceiling(left: number, right: number): number;

  protected regionOf(cellsLeft: number, cellsRight: number): Signed {
    const { plane, numbers } = this;
    const offset = plane.offset(cellsLeft | cellsRight);
    const left = cellsLeft >> offset;
    const right = cellsRight >> offset;
    let region = numbers.get(left, right);
    if (region >= 0) return region;
    for (let image = 0; image < 4 && region < 0; image++) {
      const a = plane.reflect(left, image);
      const b = plane.reflect(right, image);
      const shift = plane.offset(a | b);
      region = numbers.get(b >> shift, a >> shift);
      region = region >= 0 ? region ^ 1 : numbers.get(a >> shift, b >> shift);
    }
    if (region < 0) region = this.addWords(left, right, 0 - this.ceiling(right, left), this.ceiling(left, right));
    numbers.add(left, right, region);
    return region;
  }
}

/** The one table of a kind that a kernel keeps for boards of a width. */
export function forWidth<T>(kind: new (kernel: Kernel, width: number) => T, kernel: Kernel, width: number): T {
  const tables = kernel.attached(kind, (): T[] => []);
  tables[width] ??= new kind(kernel, width);
  return tables[width];
}
