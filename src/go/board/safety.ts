import type { Chain, GoBoard, Point, Sign } from "./board.ts";

/** Benson's test: the chains of one colour that cannot be captured even if their owner never moves again. */
function passAlive(board: GoBoard, chains: readonly Chain[], sign: Sign): Chain[] {
  const chainAt = new Map(chains.flatMap((chain) => chain.stones.map((point) => [point, chain] as const)));
  let regions = board
    .components((point) => board.at(point) !== sign)
    .map((points) => {
      const empty = points.filter((point) => board.at(point) === 0);
      const walls = [...new Set(board.border(points).flatMap((point) => chainAt.get(point) ?? []))];
      const touchesAll = (chain: Chain): boolean =>
        empty.every((point) => board.neighbours(point).some((next) => chainAt.get(next) === chain));
      return { walls, vitalTo: walls.filter(touchesAll) };
    });
  for (let alive = chains; ; ) {
    const eyes = new Map<Chain, number>();
    for (const chain of regions.flatMap((region) => region.vitalTo)) eyes.set(chain, (eyes.get(chain) ?? 0) + 1);
    const kept = new Set(alive.filter((chain) => (eyes.get(chain) ?? 0) >= 2));
    if (kept.size === alive.length) return [...kept];
    alive = [...kept];
    regions = regions.filter((region) => region.walls.every((chain) => kept.has(chain)));
  }
}

/** The stones that no sequence of the opponent's moves can capture. */
export function unconditionallyAlive(board: GoBoard): Set<Point> {
  const chains = board.chains();
  const ofColour = (sign: Sign): Chain[] => chains.filter((chain) => chain.sign === sign);
  return new Set(([1, -1] as const).flatMap((sign) => passAlive(board, ofColour(sign), sign)).flatMap((c) => c.stones));
}

/** Each point's nearest colour as a sign, or 0 for a tie. Stones that are `ignored` count as empty points. */
export function nearestColours(board: GoBoard, ignored: ReadonlySet<Point>): Int8Array {
  const pull = new Float64Array(board.width * board.height);
  let layer = board.points.filter((point) => board.at(point) !== 0 && !ignored.has(point));
  const seen = new Set(layer);
  for (const point of layer) pull[point] = board.at(point);
  while (layer.length > 0) {
    const next = board.border(layer).filter((point) => !seen.has(point));
    const votes = next.map((point) => board.neighbours(point).reduce((sum, from) => sum + pull[from], 0));
    for (const [i, point] of next.entries()) {
      pull[point] = Math.sign(votes[i]);
      seen.add(point);
    }
    layer = next;
  }
  return Int8Array.from(pull);
}
