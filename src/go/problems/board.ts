// Random boards in the manner of Berlekamp and Wolfe: walls that can never be captured, with corridors cut into them.
// Every point of a corridor touches its owner's wall, so his stones there are safe, and no ko can ever arise.
import type { Random } from "../../base/random.ts";
import { GoBoard, type Point, type Sign } from "../board/board.ts";
import { unconditionallyAlive } from "../board/safety.ts";
import { LONGEST_CORRIDOR, type Region } from "./corridors.ts";

/** What the many boards of one size share. */
export interface Grid {
  readonly empty: GoBoard;
  readonly points: readonly Point[];
  readonly neighbours: readonly (readonly Point[])[];
}

export function gridOf(size: number): Grid {
  const empty = GoBoard.empty(size);
  const { points } = empty;
  return { empty, points, neighbours: points.map((point) => empty.neighbours(point)) };
}

/** A board being cut. The same random numbers must go on giving the same board, since a seed names a problem. */
export class Quarry {
  readonly corridors: Region[] = [];
  /** For each point, the sign of its wall, or 0 once it is cut. */
  private readonly wall: Int8Array;
  /** Each search of a wall marks points with numbers of its own, so that nothing needs clearing. */
  private readonly marks: Int32Array;
  private mark = 0;

  /** Two camps with a winding border, each with two eyes, and as many corridors as fit along the border. */
  constructor(
    private readonly grid: Grid,
    private readonly random: Random,
  ) {
    const size = grid.empty.width;
    const [waves, phase, tilt] = [random.between(2, 4), random.below(628) / 100, random.between(-3, 3) / 10];
    const middle = (size - 1) / 2;
    this.marks = new Int32Array(size * size);
    this.wall = new Int8Array(size * size).fill(-1);
    for (let y = 0; y < size; y++) {
      const border = middle + tilt * (y - middle) + (size / 7) * Math.sin(phase + (waves * Math.PI * y) / size);
      this.wall.fill(1, y * size, y * size + Math.ceil(border));
    }
    for (const eye of [size, size * (size - 2), 2 * size - 1, size * (size - 1) - 1]) this.wall[eye] = 0;
    this.cutCorridors(3 * size);
  }

  get board(): GoBoard {
    const { empty, points } = this.grid;
    const stonesOf = (sign: Sign): Point[] => [
      ...points.filter((point) => this.wall[point] === sign),
      ...this.corridors.flatMap(({ owner, open, contents }) =>
        open.filter((_, depth) => owner !== sign && contents[depth] === "o"),
      ),
    ];
    return empty.with(stonesOf(1), 1).with(stonesOf(-1), -1);
  }

  /** Cuts territories to bring Black's lead near 0, and returns the lead that is left. */
  balance(lead: number): number {
    const { random } = this;
    let left = lead;
    for (let failures = 0, inner = this.grid.points; failures < 4; ) {
      const sign = left > 0 ? -1 : 1;
      inner = inner.filter((point) => this.wall[point] !== 0 && this.isDeep(point, this.wall[point]));
      const deep = inner.filter((point) => this.wall[point] === sign);
      if (deep.length === 0) break;
      const space = this.path(random.pick(deep), random.between(1, 3));
      // A piece that is cut off may live by the territories that it shares with the rest.
      if (this.take(space, () => this.isWhole(space, sign) || this.isAlive())) left += sign * space.length;
      else failures++;
    }
    return left;
  }

  private cutCorridors(tries: number): void {
    const { random } = this;
    let mouths = this.grid.points;
    for (let i = 0; i < tries; i++) {
      mouths = mouths.filter((point) => this.isMouth(point));
      if (mouths.length === 0) break;
      const path = this.path(random.pick(mouths), random.between(2, LONGEST_CORRIDOR));
      if (path.length === 1) continue;
      const owner = this.wall[path[0]] as Sign;
      // A stone at a corridor's end makes it an up, a down or a tiny when it is chilled.
      const prisoners = Math.min(path.length - 1, random.pick([0, 1, 1, 1, 2]));
      if (!this.take(path, () => this.isWhole(path, owner))) continue;
      const contents = "o".repeat(prisoners).padStart(path.length, ".");
      this.corridors.push({ owner, area: path, open: path, contents, secured: 0 });
    }
  }

  /** Whether the wall around a cut is still one chain. It has then kept its eyes, since no cut touches another. */
  private isWhole(cut: readonly Point[], sign: number): boolean {
    const { neighbours } = this.grid;
    const { wall, marks } = this;
    const [wanted, reached] = [++this.mark, ++this.mark];
    const queue: Point[] = [];
    let missing = 0;
    for (const point of cut) {
      for (const next of neighbours[point]) {
        if (wall[next] !== sign || marks[next] === wanted) continue;
        marks[next] = wanted;
        missing++;
        queue[0] = next;
      }
    }
    marks[queue[0]] = reached;
    missing--;
    // Breadth first, so that a way round the cut is found without going through the whole wall.
    for (let i = 0; i < queue.length && missing > 0; i++) {
      for (const next of neighbours[queue[i]]) {
        if (wall[next] !== sign || marks[next] === reached) continue;
        if (marks[next] === wanted) missing--;
        marks[next] = reached;
        queue.push(next);
      }
    }
    return missing === 0;
  }

  private isAlive(): boolean {
    const alive = unconditionallyAlive(this.board);
    return this.grid.points.every((point) => this.wall[point] === 0 || alive.has(point));
  }

  /** Whether `point` is wall that faces the other wall, with two stones of its own beside it and nothing cut. */
  private isMouth(point: Point): boolean {
    const { wall } = this;
    const around = this.grid.neighbours[point];
    let foes = 0;
    for (const next of around) {
      if (wall[next] * wall[point] === 0) return false;
      if (wall[next] !== wall[point]) foes++;
    }
    return foes > 0 && foes < around.length - 1;
  }

  /** Whether `point` is wall of this sign, with nothing but such wall around it. */
  private isDeep(point: Point, sign: number): boolean {
    return this.wall[point] === sign && this.grid.neighbours[point].every((next) => this.wall[next] === sign);
  }

  /** Cuts the points out of their wall, unless it then no longer `stands`. */
  private take(points: readonly Point[], stands: () => boolean): boolean {
    const sign = this.wall[points[0]];
    for (const point of points) this.wall[point] = 0;
    if (stands()) return true;
    for (const point of points) this.wall[point] = sign;
    return false;
  }

  /** A path into the wall from `start`, which touches itself nowhere. */
  private path(start: Point, length: number): Point[] {
    const path = [start];
    while (path.length < length) {
      const tip = path[path.length - 1];
      const ways = this.grid.neighbours[tip]
        .filter((next) => this.isDeep(next, this.wall[start]) && !path.includes(next))
        .filter((next) => this.grid.neighbours[next].every((beside) => beside === tip || !path.includes(beside)));
      if (ways.length === 0) break;
      path.push(this.random.pick(ways));
    }
    return path;
  }
}
