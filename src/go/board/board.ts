import { InputError } from "../../base/errors.ts";
import { quote } from "../../base/text.ts";
import { COLOUR_NAMES, COLOURS, type Colour, rival } from "../../ko/value.ts";

export { COLOURS, type Colour, rival as other };

/** Black is 1, White is −1 and an empty point is 0, so that scores are sums. */
export type Sign = 1 | -1;
/** `y × width + x`, counted from the top left. */
export type Point = number;

/** The most that SGF can write. */
export const MAX_SIZE = 52;
const COLUMNS = "ABCDEFGHJKLMNOPQRSTUVWXYZ";

export function signOf(colour: Colour): Sign {
  return colour === "black" ? 1 : -1;
}

export function colourOf(sign: number): Colour {
  return sign > 0 ? "black" : "white";
}

/** "Black" or "White", for prose. */
export function colourName(colour: Colour): string {
  return COLOUR_NAMES[colour];
}

/** "B" or "W", as records and engines write it. */
export function colourLetter(colour: Colour): string {
  return colourName(colour)[0];
}

/** A to Z without I, then AA, AB and so on. */
export function columnName(x: number): string {
  return (x < COLUMNS.length ? "" : COLUMNS[Math.floor(x / COLUMNS.length) - 1]) + COLUMNS[x % COLUMNS.length];
}

/** A point's name, or `pass`. */
export function moveName(board: GoBoard, move: Point | undefined): string {
  return move === undefined ? "pass" : board.name(move);
}

export interface Chain {
  readonly sign: Sign;
  readonly stones: readonly Point[];
  readonly liberties: readonly Point[];
}

export interface Played {
  readonly board: GoBoard;
  readonly captured: readonly Point[];
  /** The mover's own stones, if the move left them without a liberty. */
  readonly lost: readonly Point[];
  /** Where the opponent could retake and so restore the position. */
  readonly ko: Point | undefined;
}

/** The stones on a rectangular board. Immutable. */
export class GoBoard {
  private constructor(
    readonly width: number,
    readonly height: number,
    private readonly stones: Int8Array,
  ) {}

  static empty(width: number, height: number = width): GoBoard {
    if (![width, height].every((side) => Number.isInteger(side) && side >= 1 && side <= MAX_SIZE)) {
      throw new InputError(`a board's sides must be from 1 to ${MAX_SIZE}, not ${width} by ${height}`);
    }
    return new GoBoard(width, height, new Int8Array(width * height));
  }

  /** From what `rows` gives. @internal */
  static ofRows(rows: readonly string[]): GoBoard {
    return new GoBoard(
      rows[0].length,
      rows.length,
      Int8Array.from(rows.join(""), (stone) => "O.X".indexOf(stone) - 1),
    );
  }

  /** Every point, in reading order. */
  get points(): Point[] {
    return Array.from(this.stones, (_, point) => point);
  }

  at(point: Point): number {
    return this.stones[point];
  }

  x(point: Point): number {
    return point % this.width;
  }

  y(point: Point): number {
    return Math.floor(point / this.width);
  }

  /** @internal */
  neighbours(point: Point): Point[] {
    const found: Point[] = [];
    if (point >= this.width) found.push(point - this.width);
    if (this.x(point) > 0) found.push(point - 1);
    if (this.x(point) + 1 < this.width) found.push(point + 1);
    if (point + this.width < this.stones.length) found.push(point + this.width);
    return found;
  }

  /** Puts stones down, or with 0 lifts them, capturing nothing. */
  with(points: Iterable<Point>, sign: number): GoBoard {
    const stones = this.stones.slice();
    for (const point of points) stones[point] = sign;
    return new GoBoard(this.width, this.height, stones);
  }

  /** The points that can be reached from `seeds` through points that are `inside`. @internal */
  flood(seeds: Iterable<Point>, inside: (point: Point) => boolean): Point[] {
    const reached = new Set(seeds);
    for (const point of reached) for (const next of this.neighbours(point)) if (inside(next)) reached.add(next);
    return [...reached];
  }

  /** The connected parts of the points that are `inside`. @internal */
  components(inside: (point: Point) => boolean): Point[][] {
    const seen = new Uint8Array(this.stones.length);
    const parts: Point[][] = [];
    for (let point = 0; point < seen.length; point++) {
      if (seen[point] || !inside(point)) continue;
      const part = this.flood([point], inside);
      for (const member of part) seen[member] = 1;
      parts.push(part.sort((a, b) => a - b));
    }
    return parts;
  }

  /** The points next to `points` and not among them. @internal */
  border(points: readonly Point[]): Point[] {
    const seen = new Uint8Array(this.stones.length);
    for (const point of points) seen[point] = 1;
    const found: Point[] = [];
    for (const point of points) for (const next of this.neighbours(point)) if (seen[next]++ === 0) found.push(next);
    return found;
  }

  /** `points`, and those up to so many steps from them. @internal */
  within(steps: number, points: Iterable<Point>): Set<Point> {
    const near = new Set(points);
    for (let step = 0; step < steps; step++) for (const point of this.border([...near])) near.add(point);
    return near;
  }

  /** How many of `points` are empty. @internal */
  emptiesIn(points: readonly Point[]): number {
    return points.filter((point) => this.stones[point] === 0).length;
  }

  /** The chain of the stone at `point`. @internal */
  chain(point: Point): Chain {
    const sign = this.stones[point] as Sign;
    const stones = this.flood([point], (next) => this.stones[next] === sign);
    return { sign, stones, liberties: this.border(stones).filter((next) => this.stones[next] === 0) };
  }

  /** @internal */
  chains(): Chain[] {
    return [1, -1].flatMap((sign) => this.components((p) => this.stones[p] === sign).map(([p]) => this.chain(p)));
  }

  /** Plays on an empty point. Whether a suicide or a repetition is legal is left to the caller. @internal */
  play(point: Point, sign: Sign): Played {
    const board = this.with([point], sign);
    const lift = (start: Point): readonly Point[] => {
      const { stones, liberties } = board.chain(start);
      if (liberties.length > 0) return [];
      for (const stone of stones) board.stones[stone] = 0;
      return stones;
    };
    const around = this.neighbours(point);
    const captured = around.flatMap((next) => (board.at(next) === -sign ? lift(next) : []));
    const isKo = captured.length === 1 && around.every((next) => this.stones[next] === -sign);
    return { board, captured, lost: lift(point), ko: isKo ? captured[0] : undefined };
  }

  /** Whether the point is empty, and a stone there would be no suicide. A ko ban is left to the caller. @internal */
  canPlay(point: Point, sign: Sign): boolean {
    return this.stones[point] === 0 && this.play(point, sign).lost.length === 0;
  }

  /** `D4`: columns from the left without I, rows from the bottom. */
  name(point: Point): string {
    return columnName(this.x(point)) + (this.height - this.y(point));
  }

  /** The point with this name, in either letter case. */
  point(name: string): Point {
    const found = /^([A-HJ-Z]{1,2})(\d+)$/.exec(name.trim().toUpperCase());
    if (!found) throw new InputError(`${quote(name)} is not a point; write one like D4 (there is no column I)`);
    const x = [...found[1]].reduce((sum, letter) => sum * COLUMNS.length + COLUMNS.indexOf(letter) + 1, 0) - 1;
    const y = this.height - Number(found[2]);
    if (x >= this.width || y < 0 || y >= this.height) {
      throw new InputError(`${quote(name)} is off the ${this.width}×${this.height} board`);
    }
    return y * this.width + x;
  }

  /** The rectangle with these opposite corners. @internal */
  rectangle(a: Point, b: Point): Point[] {
    const points: Point[] = [];
    for (let y = Math.min(this.y(a), this.y(b)); y <= Math.max(this.y(a), this.y(b)); y++) {
      for (let x = Math.min(this.x(a), this.x(b)); x <= Math.max(this.x(a), this.x(b)); x++) {
        points.push(y * this.width + x);
      }
    }
    return points;
  }

  /** Reads points and rectangles: `A19:C17, D19`. */
  pointList(text: string): Point[] {
    const items = text.split(/[\s,;]+/).filter(Boolean);
    const points = [...new Set(items)].flatMap((item) => {
      const corners = item.split(/[:-]/);
      if (corners.length > 2) throw new InputError(`${quote(item)} is not a rectangle; write one like A19:C17`);
      return this.rectangle(this.point(corners[0]), this.point(corners[corners.length - 1]));
    });
    return [...new Set(points)].sort((a, b) => a - b);
  }

  /** From the top, with `X` for Black, `O` for White and `.` for empty. */
  get rows(): string[] {
    return Array.from({ length: this.height }, (_, y) =>
      Array.from(this.stones.subarray(y * this.width, (y + 1) * this.width), (sign) => "O.X"[sign + 1]).join(""),
    );
  }

  /** The same for boards of one size if, and only if, their stones are the same. @internal */
  get key(): string {
    return String.fromCharCode(...this.stones);
  }

  toString(): string {
    return this.rows.join("\n");
  }
}
