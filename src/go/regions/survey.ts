import { InputError } from "../../base/errors.ts";
import { type Chain, colourOf, type GoBoard, type Point, type Sign } from "../board/board.ts";
import { aliveByAnswering, nearestColours, unconditionallyAlive } from "../board/safety.ts";
import { MAX_CELLS } from "../search/cells.ts";
import { chainsAt, fits, frameOf, type Ground } from "./frame.ts";

/** A board cut into regions to search, and what is assumed about the rest. */
export interface Survey {
  readonly ground: Ground;
  readonly regions: readonly (readonly Point[])[];
  /** Whether the regions were found and not given. */
  readonly found: boolean;
  /** Whether some of the board is too far from any stone to be a territory or an endgame. */
  readonly open: boolean;
}

export interface Declared {
  readonly alive: readonly Point[];
  readonly dead: readonly Point[];
}

/** A group that is nearest to this many empty points is assumed to live. */
const LIVING_ROOM = 6;
/** A chain of a living group is a wall with this many liberties, or twice as many if they are nearly all dame. */
const AMPLE_LIBERTIES = 4;
/** An area between walls is searched whole up to this size. */
const SMALL_AREA = 14;
/** In a larger area, the points within this many steps of both colours are in dispute. */
const REACH = 2;
/** Points more than this many steps from every living stone are open ground. */
const HOLD = 4;

function declaredChains(board: GoBoard, { alive, dead }: Declared): { alive: Set<Point>; dead: Set<Point> } {
  const starved = board.chains().find((chain) => chain.liberties.length === 0);
  if (starved) {
    throw new InputError(`the ${colourOf(starved.sign)} stones at ${board.name(starved.stones[0])} have no liberty`);
  }
  const chainsOf = (points: readonly Point[], status: string): Set<Point> => {
    const stones = points.filter((point) => board.at(point) !== 0);
    if (stones.length === 0 && points.length > 0) {
      throw new InputError(`there is no stone at ${board.name(points[0])} to declare ${status}`);
    }
    return new Set(chainsAt(board, stones).flatMap((c) => (c.stones.some((p) => stones.includes(p)) ? c.stones : [])));
  };
  const found = { alive: chainsOf(alive, "alive"), dead: chainsOf(dead, "dead") };
  const both = [...found.dead].find((point) => found.alive.has(point));
  if (both !== undefined) throw new InputError(`the stones at ${board.name(both)} are declared both alive and dead`);
  return found;
}

function groundOf(board: GoBoard, declared: Declared): Ground {
  const { alive, dead } = declaredChains(board, declared);
  const proved = unconditionallyAlive(board);
  const safe = [...dead].find((point) => proved.has(point));
  if (safe !== undefined) throw new InputError(`the stones at ${board.name(safe)} have two eyes, so they are not dead`);
  const owners = nearestColours(board, dead);
  return { board, proved, alive: new Set([...proved, ...alive]), dead, owners, taken: new Set() };
}

/** Takes the user's regions as they are. */
export function surveyMarked(board: GoBoard, regions: readonly (readonly Point[])[], declared: Declared): Survey {
  const taken = new Set<Point>();
  for (const point of regions.flat()) {
    if (taken.has(point) && board.at(point) === 0) throw new InputError(`${board.name(point)} is in two regions`);
    taken.add(point);
  }
  const ground = { ...groundOf(board, declared), taken };
  // A stone whose fate is to be searched must not decide who owns the outside.
  const inPlay = regions.flatMap((region) => frameOf(ground, region, 1).cells);
  const owners = nearestColours(board, new Set([...ground.dead, ...inPlay]));
  return { ground: { ...ground, owners }, regions, found: false, open: false };
}

/** The stones of the groups that are safe, or have room to live. A group is joined by the points that it is nearest to. */
function livingStones({ board, alive, dead }: Ground): Set<Point> {
  const safe = aliveByAnswering(board, alive);
  const groupsWithout = (ignored: ReadonlySet<Point>): { stones: Point[]; room: number }[] => {
    const owners = nearestColours(board, ignored);
    return [1, -1].flatMap((sign) =>
      board
        .components((point) => owners[point] === sign)
        .map((points) => {
          const stones = points.filter((point) => board.at(point) === sign && !ignored.has(point));
          return { stones, room: stones.some((point) => safe.has(point)) ? Infinity : points.length - stones.length };
        }),
    );
  };
  // A few stray stones do not take room from the group around them.
  const strays = groupsWithout(dead).filter(({ stones, room }) => room < LIVING_ROOM && stones.length <= 3);
  const groups = groupsWithout(new Set([...dead, ...strays.flatMap((group) => group.stones)]));
  return new Set(groups.flatMap(({ stones, room }) => (room >= LIVING_ROOM ? stones : [])));
}

/** The part of a large area in which the two colours meet, with the weak chains that have a liberty there. */
function disputed(board: GoBoard, area: readonly Point[], living: ReadonlySet<Point>, owners: Int8Array): Set<Point> {
  const inArea = new Set(area);
  const reach = (sign: Sign): Set<Point> => {
    const reached = new Set<Point>();
    let layer = [...area, ...board.border(area)].filter((point) => living.has(point) && board.at(point) === sign);
    for (let step = 0; step < REACH; step++) {
      layer = board.border(layer).filter((point) => inArea.has(point) && !living.has(point) && !reached.has(point));
      for (const point of layer) reached.add(point);
    }
    return reached;
  };
  const white = reach(-1);
  const band = new Set([...reach(1)].filter((point) => white.has(point)));
  for (const point of area.filter((p) => !living.has(p))) {
    const rival = (next: Point): boolean => inArea.has(next) && !living.has(next) && owners[next] === -owners[point];
    if (owners[point] === 0 || board.neighbours(point).some(rival)) band.add(point);
  }
  // A chain that is short of liberties, or a large group with no room, is in dispute wherever it is.
  const urgent = chainsAt(board, area).filter(({ stones, liberties }) =>
    living.has(stones[0]) ? liberties.length === 1 : inArea.has(stones[0]) && stones.length > 3,
  );
  for (const { stones, liberties } of [...urgent, ...chainsAt(board, [...band])]) {
    if (!inArea.has(stones[0]) || (living.has(stones[0]) && liberties.length > 2)) continue;
    for (const point of [...stones, ...liberties]) band.add(point);
  }
  return band;
}

/**
 * Finds the regions of a board. Walls are the chains that are safe or have ample liberties in a living group. A small
 * area between walls is a region; in a large one, only the strip where the colours meet is.
 */
export function surveyBoard(board: GoBoard, declared: Declared): Survey {
  const start = groundOf(board, declared);
  const living = livingStones(start);
  const isWall = ({ sign, stones: [stone], liberties }: Chain): boolean => {
    const own = liberties.filter((point) => board.neighbours(point).every((next) => board.at(next) !== -sign));
    const ample = liberties.length >= (own.length >= 2 ? AMPLE_LIBERTIES : 2 * AMPLE_LIBERTIES);
    return start.alive.has(stone) || (living.has(stone) && ample);
  };
  const walls = new Set(board.chains().flatMap((chain) => (isWall(chain) ? chain.stones : [])));

  const doomed = board.points.filter((point) => board.at(point) !== 0 && !living.has(point));
  const owners = nearestColours(board, new Set(doomed));
  const held = new Set(living);
  for (let step = 0; step < HOLD; step++) for (const point of board.border([...held])) held.add(point);

  const areas = board.components((point) => !walls.has(point));
  const regions = areas.flatMap((area) => {
    const empty = area.filter((point) => board.at(point) === 0);
    const undecided = area.filter((point) => !living.has(point));
    if (undecided.length <= (living.size > 0 ? SMALL_AREA : MAX_CELLS)) return empty.length > 0 ? [area] : [];
    const band = disputed(board, area, living, owners);
    const parts = board.components((point) => band.has(point));
    return parts.filter(
      (part) => part.some((point) => board.at(point) === 0) && part.every((point) => held.has(point)),
    );
  });
  const taken = new Set(regions.flat());
  const open = board.points.some((point) => !held.has(point) && !taken.has(point));
  const dead = new Set([...start.dead, ...doomed.filter((point) => !taken.has(point))]);
  const ground = { ...start, dead, taken, owners };
  // A wall with all its liberties in one region is searched with it, if there is room.
  const crowded = regions.filter((region) => !fits(frameOf(ground, region, 1)));
  const fixed = crowded.flatMap((region) => chainsAt(board, region)).flatMap((chain) => chain.stones);
  const alive = new Set([...start.alive, ...fixed.filter((point) => walls.has(point))]);
  return { ground: { ...ground, alive }, regions, found: true, open };
}
