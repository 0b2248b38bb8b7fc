import { InputError, LimitError } from "../../base/errors.ts";
import { Rational } from "../../base/rational.ts";
import { counted, grouped, quote } from "../../base/text.ts";
import { COLOURS, type Colour, colourName, GoBoard, other, type Point, signOf } from "../board/board.ts";
import type { GoPosition, GoReadOptions } from "../board/position.ts";
import type { SgfNode } from "./sgf.ts";

const LETTERS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
const MARKS = ["SQ", "TR", "CR", "MA", "SL", "M"];
const MAX_LINE = 20_000;

export interface Move {
  readonly colour: Colour;
  /** Undefined for a pass. */
  readonly point: Point | undefined;
}

/** What a game's nodes have made of the board so far. */
export interface Replay {
  readonly board: GoBoard;
  readonly move: number;
  readonly toPlay: Colour | undefined;
  readonly lastMove: Point | undefined;
  readonly ko: Point | undefined;
  readonly prisoners: Readonly<Record<Colour, number>>;
}

export function sgfPoint(board: GoBoard, point: Point): string {
  return LETTERS[board.x(point)] + LETTERS[board.y(point)];
}

function first(node: SgfNode, name: string): string | undefined {
  return node.properties.get(name)?.[0]?.trim();
}

function pointOf(board: GoBoard, node: SgfNode, name: string, value: string): Point {
  const [x, y] = [...value.trim()].map((letter) => LETTERS.indexOf(letter));
  const written = `${name}[${quote(value, 12).slice(1, -1)}]`;
  if (value.trim().length !== 2 || x < 0 || y < 0) throw new InputError(`${written} is not a point`, node.place);
  if (x >= board.width || y >= board.height) {
    throw new InputError(`${written} is off the ${board.width}×${board.height} board`, node.place);
  }
  return y * board.width + x;
}

/** The points of a property, with compressed lists spelt out. */
function pointsOf(board: GoBoard, node: SgfNode, name: string): Point[] {
  const points = new Set<Point>();
  for (const value of new Set(node.properties.get(name))) {
    if (value.trim() === "") continue;
    const halves = value.split(":");
    const corners = (halves.length === 2 ? halves : [value]).map((half) => pointOf(board, node, name, half));
    for (const point of board.rectangle(corners[0], corners[corners.length - 1])) points.add(point);
  }
  return [...points];
}

function hasMove(node: SgfNode): boolean {
  return node.properties.has("B") || node.properties.has("W");
}

export function moveOf(board: GoBoard, node: SgfNode): Move | undefined {
  if (node.properties.has("B") && node.properties.has("W")) {
    throw new InputError("this node has a move for both players", node.place);
  }
  for (const colour of COLOURS) {
    const name = colour === "black" ? "B" : "W";
    const value = first(node, name);
    if (value === undefined) continue;
    if (node.properties.get(name)?.length !== 1) throw new InputError("this node has two moves", node.place);
    const passes = value === "" || value === "pass" || (value === "tt" && board.width <= 19 && board.height <= 19);
    return { colour, point: passes ? undefined : pointOf(board, node, name, value) };
  }
  return undefined;
}

/** Plays one move, or explains why it is illegal. */
export function advance(state: Replay, { colour, point }: Move, suicideAllowed = false): Replay {
  const next = { ...state, move: state.move + 1, toPlay: other(colour), lastMove: point, ko: undefined };
  if (point === undefined) return next;
  const illegal = (why: string): InputError =>
    new InputError(`move ${next.move}, ${colourName(colour)} ${state.board.name(point)}, is illegal: ${why}`);
  if (state.board.at(point) !== 0) throw illegal("the point is occupied");
  if (point === state.ko && colour === state.toPlay) throw illegal("it retakes a ko at once");
  const { board, captured, lost, ko } = state.board.play(point, signOf(colour));
  if (lost.length > 0 && !(suicideAllowed && lost.length > 1)) throw illegal("it is suicide");
  const prisoners = { ...state.prisoners };
  prisoners[colour] += captured.length;
  prisoners[other(colour)] += lost.length;
  return { ...next, board, ko, prisoners };
}

export function hasSetup(node: SgfNode): boolean {
  return ["AB", "AW", "AE"].some((name) => node.properties.has(name));
}

/** Applies a node's setup, then its move. */
export function applyNode(before: Replay, node: SgfNode, suicideAllowed = false): Replay {
  let state = before;
  if (hasSetup(node)) {
    const put = (board: GoBoard, name: string, sign: number): GoBoard => board.with(pointsOf(board, node, name), sign);
    const board = put(put(put(state.board, "AE", 0), "AB", 1), "AW", -1);
    const both = pointsOf(board, node, "AB").find((point) => board.at(point) < 0);
    if (both !== undefined) throw new InputError(`${board.name(both)} is given both colours`, node.place);
    state = { ...state, board, ko: undefined };
  }
  const move = moveOf(state.board, node);
  try {
    if (move) state = advance(state, move, suicideAllowed);
  } catch (error) {
    throw error instanceof InputError ? error.at(node.place) : error;
  }
  const turn = first(node, "PL")?.toUpperCase();
  const toPlay = turn === "B" || turn === "1" ? "black" : turn === "W" || turn === "2" ? "white" : state.toPlay;
  return toPlay === state.toPlay ? state : { ...state, toPlay, ko: undefined };
}

export function startOf(board: GoBoard, toPlay?: Colour): Replay {
  return { board, move: 0, toPlay, lastMove: undefined, ko: undefined, prisoners: { black: 0, white: 0 } };
}

function emptyBoard(root: SgfNode): GoBoard {
  const game = first(root, "GM");
  if (game && Number(game) !== 1) {
    throw new InputError(`this is not a game of Go: it has GM[${game.slice(0, 12)}], and Go is GM[1]`, root.place);
  }
  const size = first(root, "SZ") || "19";
  const found = /^(\d+)(?:\s*:\s*(\d+))?$/.exec(size);
  if (!found) throw new InputError(`the board size ${quote(size)} should be like 19 or 9:13`, root.place);
  try {
    return GoBoard.empty(Number(found[1]), Number(found[2] ?? found[1]));
  } catch (error) {
    throw error instanceof InputError ? error.at(root.place) : error;
  }
}

/** Undefined if there is a komi that is not a number. A unit may follow, as in `6.5 points`. */
function komiOf(root: SgfNode): Rational | undefined {
  const text = (first(root, "KM") ?? "").replace("½", " 1/2").normalize("NFKC").replace(",", ".").trim() || "0";
  const found = /^([-+−]?(?:(?:\d{1,4} +)?1\/2|\d{0,4}\.\d{1,9}|\d{1,4}))\.?\s*(?:points?|pts?\.?|moku|目|집)?$/i.exec(
    text,
  );
  if (!found) return undefined;
  const komi = Rational.parse(found[1]);
  // Fox writes hundredths: of a point (650), or under Chinese rules of a stone, which is two points (375).
  const size = komi.toNumber();
  if (size < 275 || size % 25 !== 0) return komi;
  return komi.divide(Rational.of(size % 50 === 0 ? 100 : 50));
}

/** The nodes of one line of play, in groups that each start at a move; the first group has none. */
function lineOf(root: SgfNode, variation: readonly number[]): SgfNode[][] {
  const groups: SgfNode[][] = [[]];
  let forks = 0;
  let length = 0;
  for (let node: SgfNode | undefined = root; node; ) {
    if (++length > MAX_LINE) throw new LimitError("size", `the line of play has more than ${grouped(MAX_LINE)} nodes`);
    if (hasMove(node)) groups.push([]);
    groups[groups.length - 1].push(node);
    const branch: number = node.children.length > 1 ? (variation[forks++] ?? 1) : 1;
    if (node.children.length > 1 && !node.children[branch - 1]) {
      const fork = `the fork after move ${groups.length - 1} has ${node.children.length} variations`;
      throw new InputError(`${fork}, so there is no variation ${branch}`, node.place);
    }
    node = node.children[branch - 1];
  }
  if (forks < variation.length) {
    throw new InputError(`the line has ${counted(forks, "fork")}, but ${variation.length} variations were chosen`);
  }
  return groups;
}

/** Servers circle the last move; such a mark alone names no region. */
function marksOf(board: GoBoard, nodes: readonly SgfNode[]): Point[] {
  for (const node of nodes.toReversed()) {
    const marks = [...new Set(MARKS.flatMap((name) => pointsOf(board, node, name)))].sort((a, b) => a - b);
    if (marks.some((point) => point !== moveOf(board, nodes[0])?.point)) return marks;
  }
  return [];
}

function defaultMove(board: GoBoard, line: readonly SgfNode[][], beforeVariations: boolean): number {
  if (marksOf(board, line[0]).length > 0) return 0;
  const squared = (nodes: readonly SgfNode[]): boolean =>
    nodes.some((node) => node.properties.has("SQ")) && marksOf(board, nodes).length > 0;
  const marked = line.findLastIndex(squared);
  if (marked >= 0) return marked;
  if (!beforeVariations) return line.length - 1;
  const fork = line.findIndex((nodes) => nodes.some((node) => node.children.length > 1));
  return Math.max(0, fork);
}

/** Replays one game of a collection up to a move. */
export function positionIn(games: readonly SgfNode[], options: GoReadOptions): GoPosition {
  const root = games[(options.game ?? 1) - 1];
  if (!root) throw new InputError(`the file has ${counted(games.length, "game")}, so there is no game ${options.game}`);
  const empty = emptyBoard(root);
  const line = lineOf(root, options.variation ?? []);
  const moves = line.length - 1;
  const move = options.move ?? defaultMove(empty, line, options.beforeVariations ?? false);
  if (!line[move]) throw new InputError(`the line has ${counted(moves, "move")}, so there is no move ${move}`);

  const suicideAllowed = /^(nz|new zealand|goe|ing|tromp)/i.test(first(root, "RU") ?? "");
  const replay = (from: Replay, groups: readonly SgfNode[][]): Replay =>
    groups.flat().reduce((state, node) => applyNode(state, node, suicideAllowed), from);
  const state = replay(startOf(empty), line.slice(0, move + 1));
  // A user who names a move may be stopping short of a damaged part on purpose.
  if (options.move === undefined) replay(state, line.slice(move + 1));
  const nodes = line[move];
  const following = line[move + 1]?.[0].properties;
  return {
    ...state,
    toPlay: state.toPlay ?? (following && (following.has("B") ? "black" : "white")),
    marks: marksOf(empty, nodes),
    moves,
    games: games.length,
    komi: komiOf(root) ?? Rational.ZERO,
    unreadKomi: komiOf(root) ? undefined : first(root, "KM"),
    handicap: Number(first(root, "HA")) >= 2,
    comment: nodes.flatMap((node) => node.properties.get("C") ?? []).join("\n"),
    node: nodes.find((node) => node.children.length > 1 && !options.variation?.length) ?? nodes[nodes.length - 1],
  };
}
