// What can be said of a part of a board with no playouts: which stones are dead, and in a diagram with open sides, where
// its walls are meant to go on and what its plays are.
import type { Chain, GoBoard, Point, Sign } from "../board/board.ts";
import { nearestColours } from "../board/safety.ts";
import type { Reader } from "../reader/reader.ts";
import { CRAMPED, groupOf } from "../reader/space.ts";
import { contacts, findRegions } from "./find.ts";
import { chainsAt, type Ground } from "./frame.ts";
import { type Survey, surveyMarked } from "./survey.ts";

/** An enclosed area of up to this many points is read, to see whether the stones in it are dead. */
const ENCLOSED = 16;
/** In steps: how far from the marks dead stones are looked for. */
const NEAR_MARKS = 3;
const STRAY = 2;
/** How many points a wall is carried on for. */
const CARRIED = 4;

/** The ground, with those of `chains` dead that the reader captures even if their owner starts. */
function withDead(ground: Ground, chains: readonly Chain[], reader: Reader): Ground {
  const { board, alive, beyond } = ground;
  // A chain that runs off a diagram is part of a wall.
  const fixed = new Set([...alive, ...chainsAt(board, [...beyond]).flatMap((chain) => chain.stones)]);
  const isLost = ({ sign, stones }: Chain): boolean => {
    if (reader.capture(board, stones[0], "owner", { fixed })) return true;
    const area = board.flood(stones, (point) => board.at(point) !== -sign);
    if (area.length > ENCLOSED || area.some((point) => fixed.has(point) || beyond.has(point))) return false;
    const walls = chainsAt(board, area).filter((wall) => wall.sign !== sign);
    const isFirm = ({ liberties, stones: [stone] }: Chain): boolean =>
      fixed.has(stone) || liberties.filter((point) => !area.includes(point)).length > 2;
    const [firm, weak] = [true, false].map((wanted) =>
      walls.flatMap((wall) => (isFirm(wall) === wanted ? wall.stones : [])),
    );
    return reader.holds(board, -sign as Sign, [...area, ...weak], new Set(firm));
  };
  const lost = chains.filter((chain) => !fixed.has(chain.stones[0]) && isLost(chain));
  const dead = new Set([...ground.dead, ...lost.flatMap((chain) => chain.stones)]);
  return { ...ground, dead, owners: nearestColours(board, dead) };
}

/** The ground, with each stone at an open side carried on beyond it, as the wall that it is meant to be. */
function withWallsCarried(ground: Ground): Ground {
  const { beyond } = ground;
  let { board } = ground;
  for (const stone of board.border([...beyond]).filter((point) => board.at(point) !== 0)) {
    for (const next of board.neighbours(stone).filter((point) => beyond.has(point))) {
      const step = next - stone;
      const goesOn = (point: Point): boolean => board.neighbours(point).includes(point + step);
      for (let point = next, left = CARRIED; left > 0 && goesOn(point); point += step, left--)
        board = board.with([point], board.at(stone));
    }
  }
  return { ...ground, board };
}

/** Whether a point is level with some stones both ways, or lies between them and an edge that the diagram shows. */
function amongStones(board: GoBoard, stones: readonly Point[], shown: readonly Point[]): (point: Point) => boolean {
  const axes = [(point: Point) => board.x(point), (point: Point) => board.y(point)];
  const spans = axes.map((along, axis) => {
    const [all, last] = [shown.map(along), (axis === 0 ? board.width : board.height) - 1];
    return [
      all.includes(0) ? 0 : Math.min(...stones.map(along)),
      all.includes(last) ? last : Math.max(...stones.map(along)),
    ];
  });
  return (point) => axes.every((along, axis) => spans[axis][0] <= along(point) && along(point) <= spans[axis][1]);
}

/**
 * Where a diagram's walls end, the colours seem to meet on open ground. The walls are meant to go on, so that ground is
 * settled too, unless it is `asked` about.
 */
function withWallEndsSettled(ground: Ground, asked: readonly Point[]): Ground {
  const { board, beyond, dead } = ground;
  if (beyond.size === 0) return ground;
  const shown = board.points.filter((point) => !beyond.has(point));
  const living = shown.filter((point) => board.at(point) !== 0 && !dead.has(point));
  const near = new Set(contacts(ground, new Set(living)));
  const isAmong = amongStones(board, living, shown);
  const isInside = (point: Point): boolean => isAmong(point) && !board.neighbours(point).some((p) => beyond.has(p));
  const isReal = (part: readonly Point[]): boolean =>
    part.every(isInside) || part.some((point) => asked.includes(point) || board.neighbours(point).length < 4);
  const ends = board.components((point) => near.has(point) && board.at(point) === 0).filter((part) => !isReal(part));
  return { ...ground, beyond: new Set([...beyond, ...ends.flat()]) };
}

/** The plays of a diagram with open sides; only those at the `asked` points, if there are any. */
function findInDiagram(start: Ground, asked: readonly Point[], reader: Reader): Survey {
  const { board, alive, beyond, dead } = start;
  const isLiving = (point: Point): boolean => board.at(point) !== 0 && !dead.has(point);
  const ownership = Float32Array.from(start.owners);
  const seeds = [...asked];
  // A stray stone in the opponent's ground is no wall, and makes no play by itself.
  for (const { sign, stones, liberties } of board
    .chains()
    .filter((chain) => chain.stones.length <= STRAY && isLiving(chain.stones[0]))) {
    const owners = nearestColours(board, new Set([...dead, ...stones]));
    const around = [...liberties, ...board.border(liberties)].filter((point) => !stones.includes(point));
    const isShutIn = groupOf(board, board.chain(stones[0]), isLiving).points.every((point) => !beyond.has(point));
    if (isShutIn && around.every((point) => owners[point] === -sign)) for (const point of stones) ownership[point] = 0;
  }
  // A group that is short of room, and is not proved to live, is a play of its own.
  for (const chain of board
    .chains()
    .filter(({ stones: [stone], liberties }) => isLiving(stone) && liberties.length > 0)) {
    const { points, room, main } = groupOf(board, chain, isLiving);
    if (!chain.stones.includes(main.stones[0]) || main.stones.length < 3 || room.length > CRAMPED) continue;
    if ([...points, ...board.border(points)].some((point) => beyond.has(point)) || points.some((p) => alive.has(p)))
      continue;
    const walls = new Set(board.points.filter((point) => isLiving(point) && !points.includes(point)));
    if (reader.life(board, main, walls).fate === "alive") continue;
    for (const point of points) ownership[point] = 0;
    seeds.push(...points);
  }
  const { ground, regions } = findRegions(start, {
    early: true,
    ownership,
    played: new Float32Array(ownership.length),
    seeds,
  });
  const wanted = regions.filter((region) => asked.some((point) => region.includes(point)));
  if (wanted.length === 0) return { ground, regions, found: true, open: false };
  const taken = new Set(wanted.flat());
  const lost = new Set([...ground.dead, ...[...dead].filter((point) => !taken.has(point))]);
  return { ground: { ...ground, taken, dead: lost }, regions: wanted, found: false, open: false };
}

/** A part of the board: the regions that are `given`, or else the plays of a diagram with open sides. */
export function surveyPart(
  start: Ground,
  given: readonly (readonly Point[])[],
  asked: readonly Point[],
  reader: Reader,
): Survey {
  const { board } = start;
  const marked = given.flat();
  // Stones at the marks are searched anyway, and those far from them do not matter.
  const searched = new Set(chainsAt(board, marked).flatMap((chain) => chain.stones));
  const near = board.within(NEAR_MARKS, marked);
  const chains =
    given.length > 0 ? chainsAt(board, [...near]).filter(({ stones }) => !searched.has(stones[0])) : board.chains();
  const ground = withWallEndsSettled(withDead(withWallsCarried(start), chains, reader), [...asked, ...marked]);
  return given.length > 0 ? surveyMarked(ground, given) : findInDiagram(ground, asked, reader);
}
