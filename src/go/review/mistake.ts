// What kind of mistake a move is, in a player's words. Every claim is read off the two lines and their account.
import type { Rational } from "../../base/rational.ts";
import { counted } from "../../base/text.ts";
import { type Colour, colourName, type GoBoard, moveName, other, type Point, signOf } from "../board/board.ts";
import { isAt, type Place } from "../network/places.ts";
import type { RecordedMove } from "../read/record.ts";
import { isKoMouth } from "../verdict/reason.ts";
import { type Contrast, pointsOf } from "./contrast.ts";

export type Mistake =
  | "ko"
  | "ignored threat"
  | "lost stones"
  | "missed capture"
  | "wrong point"
  | "needless answer"
  | "missed sente"
  | "late sente"
  | "missed reverse sente"
  | "lost tedomari"
  | "wrong order"
  | "no gain"
  | "smaller gote";

/** A place where the two lines end differently. */
export interface Difference {
  /** A point to call it by. */
  readonly at: string;
  readonly points: readonly string[];
  /** How many points more the player has there after the better move. */
  readonly swing: number;
  /** The stones there that live in one line and die in the other. */
  readonly stones: readonly string[];
}

export interface Case {
  /** Before the move. */
  readonly board: GoBoard;
  readonly player: Colour;
  readonly number: number;
  readonly lastMove: Point | undefined;
  readonly contrast: Contrast;
  readonly loss: Rational;
  readonly exact: boolean;
  /** The moves of the game after this one. */
  readonly later: readonly RecordedMove[];
}

export interface Explanation {
  readonly reason: Mistake;
  readonly why: string;
  readonly account: readonly Difference[];
}

/** Stones are the reason if there are this many, and they are worth this many points. */
const FIGHT = { stones: 2, swing: 5 };
/** In points: the least difference that is listed for a place where neither line plays. */
const ASIDE = 3;

type Moves = readonly (Point | undefined)[];

/** How many of the first moves are one exchange. If the number is even, the player who began it has kept the turn. */
function exchangeLength(board: GoBoard, moves: Moves): number {
  const end = moves.findIndex((move, i) => i > 0 && !isAt(board, moves.slice(0, i), move));
  return end < 0 ? moves.length : end;
}

function koAt(board: GoBoard, move: Point | undefined, player: Colour): string | undefined {
  if (move === undefined) return undefined;
  if (board.play(move, signOf(player)).ko !== undefined) return "takes the ko";
  return isKoMouth(board, move, signOf(player)) ? "finishes the ko" : undefined;
}

function reasonOf(
  { board, player, number, lastMove, contrast, exact, later }: Case,
  places: readonly Place[],
  main: Place,
  nameOf: (place: Place) => string,
): Omit<Explanation, "account"> {
  const [better, played] = [contrast.better, contrast.played].map(({ moves }) => pointsOf(board, moves));
  const [good, bad] = [better, played].map(([first]) => moveName(board, first));
  const [me, foe] = [player, other(player)].map(colourName);
  const amount = (swing: number): string => `${exact ? "" : "about "}${counted(Math.abs(swing), "point")}`;
  const isIn = (place: Place | undefined, move: Point | undefined): boolean => isAt(board, place?.points ?? [], move);
  const near = places.find((place) => place.swing > 0 && isIn(place, better[0]));
  // The better move may only prepare the play that gains.
  const sequel = better.find((move, i) => i > 0 && i % 2 === 0 && isIn(main, move));
  const prepares = sequel !== undefined && 2 * (near?.swing ?? 0) < main.swing;
  const wanted = prepares ? main : near;
  const play = prepares ? `${board.name(sequel)}, which comes after ${good},` : good;
  const given = places.find((place) => place.swing < 0 && isIn(place, played[0]));
  const spoilt = places.find((place) => place.swing > 0 && isIn(place, played[0]));
  const threat = lastMove !== undefined && board.at(lastMove) === -signOf(player) ? lastMove : undefined;
  const after = `${moveName(board, threat)} was a threat`;

  if (main.stones.length >= FIGHT.stones && main.swing >= FIGHT.swing) {
    const own = main.stones.filter((stone) => board.at(stone) === signOf(player));
    const stones = 2 * own.length >= main.stones.length ? own : main.stones.filter((stone) => !own.includes(stone));
    const whose = `${stones === own ? me : foe}'s ${counted(stones.length, "stone")} at ${board.name(stones[0])}`;
    const worth = `a difference of ${amount(main.swing)}`;
    if (stones !== own)
      return { reason: "missed capture", why: `${good} wins ${whose}, and ${bad} does not: ${worth}` };
    const why = `${good} saves ${whose}, and ${bad} does not: ${worth}`;
    const isIgnored = isIn(main, threat) && main !== spoilt;
    return isIgnored ? { reason: "ignored threat", why: `${after}; ${why}` } : { reason: "lost stones", why };
  }
  if (spoilt && spoilt === near) {
    return { reason: "wrong point", why: `${good} does ${amount(spoilt.swing)} better there than ${bad}` };
  }
  const made = wanted && `${play} makes a difference of ${amount(wanted.swing)}`;
  if (spoilt && !given) {
    const why = `${bad} gains nothing, and costs ${amount(spoilt.swing)} there`;
    return { reason: "no gain", why: made ? `${why}, while ${made}` : why };
  }
  const figures = made && `${made}, and ${bad} ${given ? `one of ${-given.swing}` : "hardly any"}`;
  const ko = koAt(board, better[0], player);
  if (ko && figures) return { reason: "ko", why: `${good} ${ko}, which comes first: ${figures}` };

  const length = exchangeLength(board, better);
  const taken = played.findIndex((move) => isAt(board, [better[0]], move));
  if (wanted && !prepares && length % 2 === 0 && taken % 2 === 1 && !isIn(wanted, threat)) {
    const why =
      `${good} is sente, and must come first: ${foe} answers at ${moveName(board, better[1])}. After ${bad}, ` +
      `${foe} gets there first with ${moveName(board, played[taken])}, a difference of ${amount(wanted.swing)}`;
    const at = later.findIndex(({ point }) => isAt(board, [better[0]], point));
    if (later[at]?.colour !== player) return { reason: "missed sente", why };
    return { reason: "late sente", why: `${why}. In the game ${me} still got it, at move ${number + 1 + at}` };
  }
  const isForcing = taken % 2 === 1 && exchangeLength(board, played.slice(taken)) % 2 === 0;
  if (wanted && !prepares && isForcing && !isIn(wanted, threat)) {
    const [forcing, answer] = played.slice(taken).map((move) => moveName(board, move));
    const why = `after ${bad}, ${foe} plays ${forcing} in sente, and ${me} has to answer at ${answer}`;
    return {
      reason: "missed reverse sente",
      why: `${why}. ${good} stops that, a difference of ${amount(wanted.swing)}`,
    };
  }
  if (figures && wanted.swing > -(given?.swing ?? 0)) {
    const kept = better.findIndex((move) => isAt(board, [played[0]], move));
    if (!given && kept % 2 === 0 && better[kept] === played[0])
      return { reason: "wrong order", why: `${bad} can wait: ${made}, and ${me} still gets ${bad} afterwards` };
    const finished = koAt(board, played[0], player);
    if (finished) return { reason: "ko", why: `${bad} ${finished}, but ${figures}` };
    if (!prepares && isAt(board, [threat], better[0])) return { reason: "ignored threat", why: `${after}: ${figures}` };
    if (isAt(board, [threat], played[0]))
      return { reason: "needless answer", why: `${moveName(board, threat)} could wait: ${figures}` };
    return { reason: given ? "smaller gote" : "no gain", why: figures };
  }
  const shown = `${me} ends ${amount(main.swing)} better at ${nameOf(main)}`;
  return exact && better.length % 2 === 1 && played.length % 2 === 0
    ? { reason: "lost tedomari", why: `${good} leads to the last play, which ${bad} leaves to ${foe}: ${shown}` }
    : { reason: "wrong order", why: `with ${good} first, ${shown}` };
}

/** Undefined if no place shows a gain for the better move. */
export function explain(mistake: Case): Explanation | undefined {
  const { board, contrast, exact, loss } = mistake;
  const [better, played] = [contrast.better, contrast.played].map(({ moves }) => pointsOf(board, moves));
  // Where neither line plays, a small difference in an estimate says only whose turn it is.
  const isTelling = ({ points, swing }: Place): boolean =>
    exact ||
    Math.abs(swing) >= Math.max(ASIDE, loss.toNumber() / 3) ||
    [...better, ...played].some((move) => isAt(board, points, move));
  const places = contrast.places
    .map((place) => ({ ...place, swing: Math.sign(place.swing) * Math.round(Math.abs(place.swing)) }))
    .filter((place) => place.swing !== 0 && isTelling(place));
  const main = places.find(({ swing }) => swing > 0);
  if (!main)
    return exact
      ? { reason: "wrong order", why: `${contrast.better.moves[0]} is proved to end better`, account: [] }
      : undefined;
  const named = new Map<Place, string>();
  for (const place of places) {
    const { points, stones } = place;
    const moves = [better[0], played[0], ...better, ...played].filter(
      (move) =>
        isAt(board, points, move) && !places.some((each) => each !== place && each.points.includes(move as Point)),
    );
    const free = [...moves, ...stones, ...points].map((point) => moveName(board, point));
    named.set(place, free.find((name) => ![...named.values()].includes(name)) ?? free[0]);
  }
  const nameOf = (place: Place): string => named.get(place) as string;
  const names = (list: readonly Point[]): string[] => list.map((point) => board.name(point));
  const account = places.map((place) => ({
    at: nameOf(place),
    swing: place.swing,
    points: names(place.points),
    stones: names(place.stones),
  }));
  return { ...(contrast.explained ?? reasonOf(mistake, places, main, nameOf)), account };
}
