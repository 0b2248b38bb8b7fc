// A small network that looks at a whole board and guesses the best move, the score and who gets each point. It only
// steers searches and gives estimates. scripts/network fits it.
import { instanceOf, moduleOf, newMemory } from "../../base/webassembly.ts";
import { type Point, signOf } from "../board/board.ts";
import type { Situation } from "../board/situation.ts";
import type { Ownership } from "../ownership/playouts.ts";
import { PAGES, WASM } from "./wasm.ts";
import { WEIGHTS } from "./weights.ts";

/** What the network is told of a position. */
export type Seen = Pick<Situation, "board" | "player" | "ko" | "lastMove" | "previousMove">;

export interface Prior {
  /** Undefined for a pass. */
  readonly point: Point | undefined;
  readonly chance: number;
}

/** A first impression of a position. */
export interface Glance {
  /** Black's final area less White's, with each stone that is yet to be played taken off: a count by territory. */
  readonly score: number;
  /** In points: how far out that score is likely to be. */
  readonly doubt: number;
  readonly ownership: Ownership;
  /** The legal moves that are worth a thought, the likeliest first. There is at least one. */
  readonly priors: readonly Prior[];
}

interface NetworkExports extends Record<"file" | "given" | "outputs", { readonly value: number }> {
  readonly memory: WebAssembly.Memory;
  prepare(): void;
  describe(width: number, height: number, ko: number, last: number, previous: number): void;
  isLegal(point: Point): number;
  evaluate(): void;
}

const [LOGIT, OWNER, SCORE, DOUBT, PASS, OUTPUTS] = [0, 1, 2, 3, 4, 5];
/** A move is left out if the likeliest is e to this power times as likely. */
const UNTHINKABLE = 8;

let loaded: NetworkExports | undefined;

function load(): NetworkExports {
  const kernel = instanceOf<NetworkExports>(moduleOf(WASM), { env: { memory: newMemory(PAGES) } });
  const [text, bytes] = [atob(WEIGHTS), new Uint8Array(kernel.memory.buffer, kernel.file.value)];
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  kernel.prepare();
  return kernel;
}

/** From the logarithms of the odds of some moves. */
export function priorsOf(logits: readonly (readonly [Point | undefined, number])[]): Prior[] {
  const top = Math.max(...logits.map(([, logit]) => logit));
  const likely = logits.filter(([, logit]) => logit > top - UNTHINKABLE).sort((a, b) => b[1] - a[1]);
  const total = likely.reduce((sum, [, logit]) => sum + Math.exp(logit - top), 0);
  return likely.map(([point, logit]) => ({ point, chance: Math.exp(logit - top) / total }));
}

export function glanceAt({ board, player, ko = -1, lastMove = -1, previousMove = -1 }: Seen): Glance {
  loaded ??= load();
  const kernel = loaded;
  const [area, sign] = [board.width * board.height, signOf(player)];
  const given = new Int8Array(kernel.memory.buffer, kernel.given.value, area);
  for (let point = 0; point < area; point++) given[point] = sign * board.at(point);
  kernel.describe(board.width, board.height, ko, lastMove, previousMove);
  kernel.evaluate();

  const outputs = new Float32Array(kernel.memory.buffer, kernel.outputs.value, area * OUTPUTS);
  const ownership = new Float32Array(area);
  const logits: [Point | undefined, number][] = [];
  let [score, variance, pass] = [0, 0.25, 0];
  for (let point = 0, at = 0; point < area; point++, at += OUTPUTS) {
    pass += (8 * outputs[at + PASS]) / area;
    ownership[point] = sign * Math.tanh(outputs[at + OWNER]);
    score += ownership[point] + (sign * outputs[at + SCORE]) / 4;
    variance += Math.log1p(Math.exp(2 * outputs[at + DOUBT] - 4));
    if (kernel.isLegal(point)) logits.push([point, outputs[at + LOGIT]]);
  }
  logits.push([undefined, pass]);
  return { score, doubt: Math.sqrt(variance), ownership, priors: priorsOf(logits) };
}

/** A glance in which some points are given their owners, by sign. */
export function withOwners(glance: Glance, owners: ReadonlyMap<Point, number>): Glance {
  const ownership = glance.ownership.slice();
  let { score } = glance;
  for (const [point, owner] of owners) {
    score += owner - ownership[point];
    ownership[point] = owner;
  }
  return { ...glance, score, ownership };
}

/** A position to be glanced at, and about what its score will be if that is known. */
export interface Question {
  readonly seen: Seen;
  readonly guess?: number;
}

/** Work that asks for glances as it goes, so that this network or KataGo's can give them. */
export type Asking<Result> = Generator<Question, Result, Glance>;

export function answered<Result>(work: Asking<Result>): Result {
  let step = work.next();
  while (!step.done) step = work.next(glanceAt(step.value.seen));
  return step.value;
}
