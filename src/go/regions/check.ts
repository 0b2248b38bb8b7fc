// Puts what a frame takes for granted to the reader. At the end of each line that the value rests on, the same questions
// are asked of the real board and of the board as the frame has it. Where the answers differ, the frame is wrong, and
// the points of the reader's proof are those that it lacks.
import type { Chain, GoBoard, Point, Sign } from "../board/board.ts";
import { type Capture, MOST_LIBERTIES } from "../reader/capture.ts";
import type { Reader } from "../reader/reader.ts";
import { CRAMPED, groupOf } from "../reader/space.ts";
import type { Given } from "../reader/stones.ts";
import type { End } from "./ends.ts";
import { actingSign, chainsAt, type Frame, fixedSign, playInFrame } from "./frame.ts";

/** An assumption of a frame that has not held. */
export interface Flaw {
  /**
   * What is true of the real board. The stones at `point` can be captured, outright or by a ko; or can be cut off; or may
   * get away; or can push on into ground that the frame has closed to them; or are not proved to live.
   */
  readonly kind: "capture" | "ko" | "cut" | "escape" | "push" | "life";
  readonly point: Point;
  readonly sign: Sign;
  /** The moves after which it shows. */
  readonly after: End["moves"];
  /** Empty points outside the frame that would mend it. There may be none that it can have. */
  readonly lacks: readonly Point[];
}

type Fault = Pick<Flaw, "kind" | "point" | "sign"> & { readonly points: Iterable<Point> };

/** A frame grows by at most this many steps at a time, so that a ladder does not bring in half the board. */
const STRIDE = 2;
/** One with fewer empty points than this goes a step further and keeps no notch, since a ragged frame is full of false kos. */
const SMALL = 9;
/** A chain outside the frame with this many liberties wins any race that the reader could follow. */
const WALL = 7;

function dangerOf(capture: Capture | undefined): number {
  return !capture ? 0 : capture.byKo ? 1 : 2;
}

class Inspection {
  private readonly cells: ReadonlySet<Point>;
  private readonly real: Given;
  private readonly framed: Given;
  /** The surroundings of the chains and groups that have been asked about. Most ends leave most of them as they were. */
  private readonly asked = new Set<string>();
  /** The points around the cells that act as stones. */
  private readonly rim: readonly Point[];

  constructor(
    private readonly frame: Frame,
    private readonly reader: Reader,
  ) {
    const { ground, cells } = frame;
    const { board, alive, beyond } = ground;
    this.cells = new Set(cells);
    this.rim = board.border(cells).filter((point) => actingSign(ground, point) !== 0);
    const leaving = board.border([...beyond]).filter((point) => board.at(point) !== 0 && !this.cells.has(point));
    const walls = chainsAt(board, cells).filter(
      ({ stones, liberties }) => liberties.length >= WALL && !cells.includes(stones[0]),
    );
    this.real = { fixed: [...alive, ...leaving, ...walls.flatMap((chain) => chain.stones)], kos: true };
    const closed = new Set(board.points);
    for (const point of [...cells, ...this.rim]) closed.delete(point);
    this.framed = { fixed: this.rim, closed, kos: true };
  }

  flawsAt({ moves, cold }: End): Flaw[] {
    let { board } = this.frame.ground;
    for (const [sign, point] of moves) board = playInFrame(this.frame, board, point, sign).board;
    // Only stones that are declared alive can be left without a liberty, and the reader has nothing to say of those.
    if (chainsAt(board, this.frame.cells).some(({ liberties }) => liberties.length === 0)) return [];
    const played = moves.map(([, point]) => point);
    const faults = [...this.captures(board), ...this.pushes(board, played), ...(cold ? this.lives(board) : [])];
    // A protective move is needed only once the dame are filled.
    for (const sign of cold && faults.length === 0 ? ([1, -1] as const) : [])
      faults.push(...this.captures(this.withDame(board, sign), -sign));
    return faults.flatMap(({ points, ...fault }) => {
      const { board: start, beyond, taken } = this.frame.ground;
      // No play lies beyond a diagram's open side, but a fight that starts within it may need the liberties there.
      const isShut = (point: Point): boolean => fault.kind === "push" && beyond.has(point);
      const wanted = this.nearby(points).filter((point) => start.at(point) === 0 && !isShut(point));
      const lacks = wanted.filter((point) => !taken.has(point) || this.frame.locale.includes(point));
      return wanted.length > 0 || fault.kind === "life" ? [{ ...fault, after: moves, lacks }] : [];
    });
  }

  /** The chains, and the pairs of chains with a cutting point between them, that fall on one of the two boards only. */
  private *captures(board: GoBoard, owner?: number): Generator<Fault> {
    const { reader, cells, frame } = this;
    const acting = (sign: Sign): Point[] => this.rim.filter((point) => actingSign(frame.ground, point) === sign);
    const invented = board.with(acting(1), 1).with(acting(-1), -1);
    const weak = chainsAt(board, frame.cells).filter(
      ({ sign, stones, liberties }) =>
        liberties.length <= MOST_LIBERTIES && sign !== -(owner ?? 0) && !stones.some((point) => this.isDead(point)),
    );
    const meet = (a: Chain, b: Chain): boolean =>
      a.sign === b.sign &&
      a.liberties.length + b.liberties.length <= 5 &&
      a.liberties.some((p) => b.liberties.includes(p));
    const pairs = weak.flatMap((a, i) => weak.slice(0, i).flatMap((b) => (meet(a, b) ? [[a, b]] : [])));
    const stoneOf = ({ stones }: Chain): Point => stones.find((stone) => cells.has(stone)) ?? stones[0];
    const read = (on: GoBoard, chains: readonly Chain[], given: Given): Capture | undefined => {
      const [a, b] = chains.map(stoneOf);
      return a === undefined
        ? a
        : b === undefined
          ? reader.capture(on, a, "attacker", given)
          : reader.cut(on, a, b, given);
    };
    for (const chains of [...weak.map((chain) => [chain]), ...pairs]) {
      const liberties = chains.flatMap((chain) => chain.liberties);
      if (!this.isNew(board, "capture", [...chains.flatMap((chain) => chain.stones), ...liberties])) continue;
      const inside = chains.filter(({ stones }) => stones.every((point) => cells.has(point)));
      const [real, framed] = [read(board, chains, this.real), read(invented, inside, this.framed)];
      const danger = dangerOf(real) - dangerOf(framed);
      const about = { point: stoneOf(chains[0]), sign: chains[0].sign };
      if (real && danger > 0) {
        const kind = chains.length > 1 ? "cut" : real.byKo ? "ko" : "capture";
        yield { ...about, kind, points: [...real.zone, ...liberties] };
      } else if (framed && danger < 0 && chains.length === 1) {
        const isNear = (point: Point): boolean =>
          [point, ...board.neighbours(point)].some((p) => liberties.includes(p));
        const runs = [...framed.zone].filter((point) => board.at(point) === 0 && isNear(point));
        yield { ...about, kind: "escape", points: [...liberties, ...board.border(runs)] };
      }
    }
  }

  /** The safe stones, among those just played, that touch an empty point which the frame gives to the opponent. */
  private *pushes(board: GoBoard, played: readonly Point[]): Generator<Fault> {
    const { ground } = this.frame;
    for (const point of new Set(played)) {
      const sign = board.at(point) as Sign;
      const isShut = (next: Point): boolean =>
        !this.cells.has(next) && board.at(next) === 0 && fixedSign(ground, next) === -sign && !ground.taken.has(next);
      const points = board.neighbours(point).filter(isShut);
      if (points.length > 0 && !this.reader.capture(board, point, "attacker", this.real))
        yield { kind: "push", point, sign, points };
    }
  }

  /** The groups that are assumed alive, have little room, and are not proved to live. */
  private *lives(board: GoBoard): Generator<Fault> {
    const { cells, frame } = this;
    const { alive, beyond } = frame.ground;
    const seen = new Set<Point>();
    const isLiving = (point: Point): boolean => board.at(point) !== 0 && !this.isDead(point);
    for (const chain of chainsAt(board, frame.cells)) {
      const { sign, stones } = chain;
      if (seen.has(stones[0]) || stones.every((point) => cells.has(point)) || this.isDead(stones[0])) continue;
      const { points, room, main } = groupOf(board, chain, isLiving);
      for (const point of points) seen.add(point);
      const isSafe = points.some((point) => alive.has(point) || beyond.has(point));
      if (isSafe || room.length > CRAMPED || main.stones.length < 2 || !this.isNew(board, "life", points)) continue;
      const walls = new Set(board.points.filter((point) => isLiving(point) && !points.includes(point)));
      const { fate, space } = this.reader.life(board, main, walls);
      if (fate !== "alive") yield { kind: "life", point: main.stones[0], sign, points: [...space, ...room] };
    }
  }

  private isNew(board: GoBoard, question: string, points: readonly Point[]): boolean {
    const near = [...points, ...board.border(points)];
    const breaths = chainsAt(board, points).map(({ liberties }) => Math.min(liberties.length, WALL));
    const key = `${question} ${near.map((point) => `${point}${"O.X"[board.at(point) + 1]}`)} ${breaths}`;
    return !this.asked.has(key) && Boolean(this.asked.add(key));
  }

  private isDead(point: Point): boolean {
    return this.frame.ground.dead.has(point) && !this.cells.has(point);
  }

  /** The board after one player has filled the dame in and around the frame, where that is safe. */
  private withDame(start: GoBoard, sign: Sign): GoBoard {
    let board = start;
    const liberties = chainsAt(start, this.frame.cells).flatMap((chain) =>
      chain.sign === sign ? [] : chain.liberties,
    );
    for (const point of new Set(liberties)) {
      if (!this.cells.has(point) || !start.neighbours(point).some((next) => start.at(next) === sign)) continue;
      const { board: after, captured } = board.play(point, sign);
      const isQuiet = chainsAt(after, [point]).every((chain) => chain.liberties.length > 1);
      if (captured.length === 0 && isQuiet && after.chain(point).liberties.length > MOST_LIBERTIES) board = after;
    }
    return board;
  }

  /**
   * Those of `points` that are outside the frame and near it. A point on the first line brings the one above it, which
   * would otherwise act as a safe stone, and save every crawl.
   */
  private nearby(points: Iterable<Point>): Point[] {
    const { board } = this.frame.ground;
    const isSmall = board.emptiesIn(this.frame.cells) < SMALL;
    const near = board.within(STRIDE + Number(isSmall), this.cells);
    const isInland = (point: Point): boolean => board.neighbours(point).length === 4;
    const within = [...points].filter((point) => near.has(point));
    const above = within.flatMap((point) => (isInland(point) ? [] : board.neighbours(point).filter(isInland)));
    const added = [...new Set([...within, ...above])].filter((point) => !this.cells.has(point));
    if (!isSmall) return added;
    const open = new Set([...this.cells, ...added].filter((point) => board.at(point) === 0));
    const isNotch = (point: Point): boolean =>
      !this.cells.has(point) && board.neighbours(point).filter((next) => open.has(next)).length >= 2;
    return [...added, ...board.border(added).filter(isNotch)];
  }
}

/** Each flaw once, where it first shows. */
export function flawsOf(frame: Frame, ends: readonly End[], reader: Reader): Flaw[] {
  const inspection = new Inspection(frame, reader);
  const flaws = ends.flatMap((end) => inspection.flawsAt(end));
  return flaws.filter(({ kind, point }, i) => flaws.findIndex((f) => f.kind === kind && f.point === point) === i);
}
