// The nimber of an impartial position, without those of all its followers. To show that G is not ∗n takes only one winning
// move in G + ∗n, and of a sum only the smaller parts need their nimbers (Lemoine and Viennot, 2012).

import { cycleError, keyOf, lengthOf } from "../rules/positions.ts";
import type { Key } from "../rules/rules.ts";
import { auditOf } from "./audit.ts";
import type { Engine } from "./engine.ts";
import { isProved, type Ruleset } from "./ruleset.ts";

/** A position that does not split. */
interface Region<P> {
  readonly state: P;
  /** How many moves it has. */
  readonly size: number;
  /** −1 until it is known. */
  nimber: number;
  /** Bit n says that it is not ∗n. */
  excluded: number;
  open: boolean;
  /** Each move's regions, the largest first; the moves with the least play left come first. */
  options: Region<P>[][] | undefined;
}

const REGION_BYTES = 150;
const OPTION_BYTES = 60;
const MOST_WRITTEN = 200_000;

export function searchedNimber<P>(ruleset: Ruleset<P>, root: P, engine: Engine): number {
  const { meter } = engine.kernel;
  const known = engine.kernel.attached(searchedNimber, () => new WeakMap<object, Map<Key, Region<P>>>());
  const regions = known.get(ruleset) ?? new Map<Key, Region<P>>();
  known.set(ruleset, regions);
  const audit = auditOf(ruleset);
  const ends = isProved(ruleset);

  /** Boards as they were met, since folding one into its key costs more than looking it up. */
  const written = new Map<P, Region<P>>();

  function regionOf(part: P): Region<P> {
    const state = ruleset.simplify ? ruleset.simplify(part) : part;
    const key = keyOf(ruleset, state);
    let region = regions.get(key);
    meter.budget.tick(lengthOf(key) >> 2);
    if (!region) {
      meter.charge(REGION_BYTES + lengthOf(key));
      const size = [...ruleset.moves(state, "left")].length;
      region = { state, size, nimber: size === 0 ? 0 : -1, excluded: 0, open: false, options: undefined };
      if ((regions.set(key, region).size & 255) === 0) meter.budget.report("positions", regions.size);
    }
    if (written.size === MOST_WRITTEN) written.clear();
    if (typeof part === "string") written.set(part, region);
    return region;
  }

  function regionsOf(position: P): Region<P>[] {
    const found: Region<P>[] = [];
    audit?.meet(position);
    for (const part of ruleset.split ? ruleset.split(position) : [position]) {
      const region = written.get(part) ?? regionOf(part);
      meter.budget.tick();
      if (region.nimber !== 0) found.push(region);
    }
    return found.sort((a, b) => b.size - a.size);
  }

  function nimberOf(region: Region<P>): number {
    for (let n = 0; region.nimber < 0; n++) equals(region, n);
    return region.nimber;
  }

  /** Whether a sum is ∗n. Without `searches`, false may also mean that it is not known. */
  function sumEquals(sum: readonly Region<P>[], n: number, searches: boolean): boolean {
    let wanted = n;
    for (let i = sum.length - 1; i > 0; i--) {
      if (sum[i].nimber < 0 && !searches) return false;
      wanted ^= nimberOf(sum[i]);
    }
    return sum.length === 0 ? n === 0 : searches ? equals(sum[0], wanted) : sum[0].nimber === wanted;
  }

  function equals(region: Region<P>, n: number): boolean {
    if (region.nimber >= 0) return region.nimber === n;
    // Only if play ends is a position with few moves sure to be a smaller nimber. Every other step is a finite strategy.
    if ((ends && n > region.size) || (n < 31 && (region.excluded >> n) & 1)) return false;
    if (region.open) throw cycleError(ruleset, region.state);
    if (!region.options) {
      const options = Array.from(ruleset.moves(region.state, "left"), regionsOf);
      meter.charge(OPTION_BYTES * options.length);
      region.options = options.sort((a, b) => (a[0]?.size ?? 0) - (b[0]?.size ?? 0));
    }
    const { options } = region;
    meter.budget.tick(options.length);
    let lost: boolean;
    region.open = true;
    try {
      lost = !options.some((sum) => sumEquals(sum, n, false)) && !options.some((sum) => sumEquals(sum, n, true));
    } finally {
      region.open = false;
    }
    if (!lost) region.excluded |= n < 31 ? 1 << n : 0;
    for (let smaller = 0; smaller < n && lost; smaller++) lost = !equals(region, smaller);
    if (!lost) return false;
    meter.release(OPTION_BYTES * options.length);
    Object.assign(region, { nimber: n, options: undefined });
    return true;
  }

  return regionsOf(root).reduce((sum, region) => sum ^ nimberOf(region), 0);
}
