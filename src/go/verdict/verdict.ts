import { Budget } from "../../base/budget.ts";
import { Rational } from "../../base/rational.ts";
import type { Colour, GoBoard, Point } from "../board/board.ts";
import { type Declared, type GoPosition, playerIn } from "../board/position.ts";
import { type GoRules, marginOverArea, RULE_BOOKS } from "../board/rules.ts";
import { nearestColours } from "../board/safety.ts";
import { canonical, type Situation, type Turned } from "../board/situation.ts";
import type { Opinion } from "../katago/opinion.ts";
import { glanceAt } from "../network/network.ts";
import { BY_BOTH } from "../network/source.ts";
import { declare, SURE } from "../ownership/groups.ts";
import type { Ownership } from "../ownership/playouts.ts";
import { meanOf, type OwnershipSource, ownershipIn } from "../ownership/source.ts";
import { Reader } from "../reader/reader.ts";
import type { Outlook } from "../regions/find.ts";
import type { SearchMemory } from "../regions/memory.ts";
import { agreedOwners } from "./agreed.ts";
import { type Doubt, doubtsOf } from "./doubt.ts";
import { type Forecast, forecast } from "./forecast.ts";
import { heeded } from "./heed.ts";
import { type LargePlay, searchOf } from "./large.ts";
import { provedForecast } from "./proof.ts";
import { type Reason, reasonFor } from "./reason.ts";
import { deadStones, sekiStones, standingOf } from "./standing.ts";

/** What to play on a whole board, and how the game then ends. */
export interface GoVerdict {
  readonly player: Colour;
  /** Undefined for a pass. */
  readonly move: Point | undefined;
  readonly reason: Reason;
  /** Black's final margin with best play from here, with komi, prisoners and the handicap's compensation. */
  readonly score: Rational;
  readonly rules: GoRules;
  /** Whether the score and the move are proved, or are the record's own count. Otherwise they are estimates. */
  readonly exact: boolean;
  readonly basis: "search" | "record" | "playouts" | "network" | "katago";
  /** The least and the most that separate series of playouts gave. They are no proven bounds. */
  readonly range: readonly [Rational, Rational];
  readonly dead: readonly Point[];
  /** The points that each player is expected to enclose, those under dead stones too. */
  readonly territory: Readonly<Record<Colour, readonly Point[]>>;
  readonly doubtful: readonly Doubt[];
  /** The plays that decide a group or a boundary, the largest first. They are estimates. */
  readonly large: readonly LargePlay[];
  /** If both players have passed: the count with no more play, where it differs from the score. */
  readonly standing?: { readonly score: Rational; readonly dead: readonly Point[] };
  /** Set if the network's search overruled the playouts' move. @internal */
  readonly searched?: boolean;
  /** Present if KataGo helped: its own move and score, and whether its move was taken in place of ours. */
  readonly katago?: { readonly move: Point | undefined; readonly score: Rational; readonly chose: boolean };
}

/** The same forecast, for the board as it was before it was turned. */
function turnedBack(seen: Forecast, { sign, to, from }: Turned): Forecast {
  const back = (playouts: Forecast["inTurn"]): Forecast["inTurn"] =>
    playouts.map(({ score, moves, owned }) => ({
      score: sign * score,
      moves: moves.map((move) => from[move]),
      owned: owned.map((_, point) => sign * owned[to[point]]),
    }));
  const [low, high] = seen.range;
  return {
    early: seen.early,
    score: sign * seen.score,
    range: sign > 0 ? [low, high] : [-high, -low],
    move: seen.move === undefined ? undefined : from[seen.move],
    ownership: seen.ownership.map((_, point) => sign * seen.ownership[to[point]]),
    map: seen.map.map((_, point) => sign * seen.map[to[point]]),
    misread: seen.misread.map((point) => from[point]),
    inTurn: back(seen.inTurn),
    outOfTurn: back(seen.outOfTurn),
    best: back(seen.best),
  };
}

function outlookOf(
  { early, inTurn, outOfTurn, best }: Forecast,
  situation: Situation,
  large: readonly LargePlay[],
): Outlook {
  // On an open board, what becomes of a stone in the playouts says little about it.
  const ownership = early
    ? Float32Array.from(nearestColours(situation.board, new Set(situation.declared.dead)))
    : meanOf([inTurn, outOfTurn].map(ownershipIn));
  declare(situation, ownership);
  const played = new Float32Array(ownership.length);
  for (const playouts of [inTurn, outOfTurn]) {
    for (const { moves } of playouts) for (const move of new Set(moves)) played[move] += 0.5 / playouts.length;
  }
  const seeds = early
    ? []
    : [...best[0].moves.slice(0, 1), ...large.flatMap(({ moves }) => [moves.black, moves.white])];
  return { early, ownership, played, seeds };
}

/** A point beside the other player's stones or ground is no territory, but gets a stone. Nor is one beside the `barren` ones. */
function territoryOf(
  board: GoBoard,
  dead: readonly Point[],
  owners: ArrayLike<number>,
  barren?: ReadonlySet<Point>,
): GoVerdict["territory"] {
  const lifted = board.with(dead, 0);
  const of = (sign: number): Point[] =>
    board.points.filter(
      (point) =>
        lifted.at(point) === 0 &&
        sign * owners[point] > SURE &&
        lifted.neighbours(point).every((p) => lifted.at(p) !== -sign && sign * owners[p] >= -SURE && !barren?.has(p)),
    );
  return { black: of(1), white: of(-1) };
}

function sourceOf(opinion: Opinion | undefined, { sign, from }: Turned): OwnershipSource {
  return opinion ? { ownership: () => Float32Array.from(from, (point) => sign * opinion.ownership[point]) } : BY_BOTH;
}

export interface Judging {
  readonly rules: GoRules;
  readonly declared: Declared;
  readonly opinion?: Opinion;
  readonly memory: SearchMemory;
  /** A share of the usual playouts. */
  readonly effort?: number;
  /** Whether the network looks for large plays. It does by default. */
  readonly searches?: boolean;
}

export interface Judgement {
  readonly verdict: GoVerdict;
  /** The ownership behind the verdict. */
  readonly ownership: Ownership;
  /** What was learnt on the way about where the play lies. */
  readonly outlook: Outlook;
  /** Absent if the record has its own count. */
  readonly play?: { readonly situation: Situation; readonly forecast: Forecast };
}

export function judge(
  position: GoPosition,
  { rules, declared, opinion, memory, effort = 1, searches = true }: Judging,
  budget: Budget,
): Judgement {
  const { board, ko, lastMove, previousMove } = position;
  const { scoring } = RULE_BOOKS[rules];
  const player = playerIn(position);
  const margin = marginOverArea(position, rules);
  const agreed = agreedOwners(position, declared.dead, scoring);
  if (agreed) {
    const score = margin.add(Rational.of(agreed.reduce((sum, sign) => sum + sign, 0)));
    const dead = declared.dead.toSorted((a, b) => a - b);
    const count = {
      score,
      range: [score, score],
      dead,
      territory: territoryOf(board, dead, agreed),
      doubtful: [],
      large: [],
    } as const;
    const ownership = Float32Array.from(agreed);
    return {
      ownership,
      verdict: { player, move: undefined, reason: "finished", rules, exact: true, basis: "record", ...count },
      outlook: { early: false, ownership, played: new Float32Array(agreed.length) },
    };
  }

  const situation = { board, player, scoring, ko, lastMove, previousMove, declared };
  const turned = canonical(situation);
  const reader = new Reader(new Budget());
  const passed = (position.passes ?? 0) >= 2;
  const guessed = forecast(turned.situation, sourceOf(opinion, turned), { budget, effort, reader, passed });
  const proved = provedForecast(turned.situation, guessed, { budget, effort, memory, reader });
  const seen = turnedBack(proved ?? guessed, turned);
  const { early } = seen;
  // A few playouts of an open board can have learnt to pass.
  const likeliest = (): Point | undefined => {
    const { point } = glanceAt(turned.situation).priors[0];
    return point === undefined ? undefined : turned.from[point];
  };
  const move = early ? (seen.move ?? likeliest()) : seen.move;
  const scoreOf = (area: number): Rational => margin.add(Rational.of(area));
  const ownership: Ownership = ownershipIn(seen.best);
  declare(situation, ownership);
  declare(situation, seen.ownership);
  const inSeki = sekiStones(board, ownership, seen.best);
  const dead = [...new Set([...declared.dead, ...(early ? [] : deadStones(board, ownership, inSeki))])].sort(
    (a, b) => a - b,
  );
  // Where the players have passed or only dame are left, the playouts count better than the network does.
  const reason = reasonFor(move, situation, seen);
  const isOver = passed || (position.ended === true && (reason === "finished" || reason === "dame"));
  const search =
    searches && !proved && !isOver ? searchOf(turned, guessed.move, { budget, effort, reader }) : undefined;
  const large = early ? [] : (search?.plays ?? []);
  const outlook = outlookOf(seen, situation, large);
  // Where best play is to pass on both sides, the score is the count as it stands.
  const isLeft = passed && !early && [...seen.best, ...seen.outOfTurn].some(({ moves }) => moves.length > 0);
  const standing =
    isLeft && !(proved && move === undefined) ? standingOf(situation, seen.best, seen.outOfTurn, reader) : undefined;
  const verdict: GoVerdict = {
    ...{ player, move, rules, dead, large },
    score: scoreOf(seen.score),
    // Playouts can take a small play for a dame, but under territory scoring no proof asks for a dame.
    reason: reason === "dame" && proved && scoring === "territory" ? "gote" : reason,
    exact: proved !== undefined,
    basis: proved ? "search" : "playouts",
    range: [scoreOf(seen.range[0]), scoreOf(seen.range[1])],
    territory: early
      ? { black: [], white: [] }
      : territoryOf(board, dead, ownership, scoring === "territory" ? inSeki : undefined),
    doubtful: proved || early ? [] : doubtsOf(situation, seen, ownership, passed, reader),
    standing: standing && standing.score !== seen.score ? { ...standing, score: scoreOf(standing.score) } : undefined,
  };
  const play = { situation, forecast: seen };
  return { verdict: search ? heeded(verdict, search, margin, play) : verdict, ownership, outlook, play };
}
