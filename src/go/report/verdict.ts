// The verdict in a player's words.
import { counted, firstFew } from "../../base/text.ts";
import { points } from "../../ko/wording.ts";
import type { GoAnalysis } from "../analysis.ts";
import { COLOURS, type Colour, colourName, colourOf, type GoBoard, type Point } from "../board/board.ts";
import { compensationIn, dameValue, RULE_BOOKS } from "../board/rules.ts";
import { heat, type RankedRegion, regionOf } from "../regions/ranking.ts";
import type { Doubt } from "../verdict/doubt.ts";
import type { LargePlay } from "../verdict/large.ts";
import type { Reason } from "../verdict/reason.ts";
import { movesIn } from "../verdict/reconcile.ts";
import type { GoVerdict } from "../verdict/verdict.ts";
import { leadText, listOf } from "./wording.ts";

const REASONS: Readonly<Record<Reason, string>> = {
  "too early": "a rough guess",
  finished: "there is nothing left to play for",
  answer: "answer this first",
  "take the ko": "take the ko",
  "finish the ko": "finish the ko",
  "ko threat": "a ko threat, since the ko may not be retaken at once",
  sente: "it is sente",
  "reverse sente": "it is reverse sente",
  gote: "a gote",
  protect: "a protective move",
  dame: "only dame are left",
};

const BASES: Readonly<Record<GoVerdict["basis"], string>> = {
  search: "exact",
  record: "exact: the record's own count",
  playouts: "an estimate",
  network: "an estimate",
  katago: "an estimate, corrected by KataGo",
};

function byColour(board: GoBoard, stones: readonly Point[]): string {
  return COLOURS.flatMap((colour) => {
    const own = stones.filter((point) => colourOf(board.at(point)) === colour);
    return own.length > 0 ? `${colourName(colour)} ${own.map((point) => board.name(point)).join(", ")}` : [];
  }).join("; ");
}

function termsOf({ position }: GoAnalysis, { rules }: GoVerdict): string {
  const { komi, prisoners } = position;
  const { title, scoring } = RULE_BOOKS[rules];
  const compensation = compensationIn(position, rules);
  const taken = scoring === "territory" && prisoners.black + prisoners.white > 0;
  return [
    `${title} rules`,
    komi.sign === 0 ? "no komi" : `komi ${points(komi)}`,
    compensation > 0 && `${counted(compensation, "point")} to White for the handicap`,
    taken && `captures so far: Black ${prisoners.black}, White ${prisoners.white}`,
  ]
    .filter(Boolean)
    .join("; ");
}

function helpText(board: GoBoard, { katago, basis }: GoVerdict): string[] {
  if (!katago) return [];
  const { move, score, chose } = katago;
  const taken = ["the ownership", chose && "the move", basis === "katago" && "a correction to the score"]
    .filter(Boolean)
    .join(", ");
  const lead = `${score.sign < 0 ? "W" : "B"}+${score.abs().toNumber().toFixed(1)}`;
  return [
    `From KataGo: ${taken}. It would play ${move === undefined ? "a pass" : board.name(move)}, and expects ${lead}.`,
  ];
}

/** A gote is called the largest only if the table bears that out. */
function reasonText({ regions, scoring }: GoAnalysis, { reason, move, player, large }: GoVerdict): string {
  const play = large.find(({ moves }) => moves[player] === move);
  if (play && !["answer", "take the ko", "finish the ko"].includes(reason))
    return `a play of about ${play.swing} points`;
  const region = regionOf(regions, move);
  const isHot = (each: RankedRegion): boolean => heat(each).compare(dameValue(scoring)) > 0;
  if (reason === "finished" && regions.some((each) => each.values[0]?.initiative !== "settled"))
    return "no move was found that does better";
  if (reason === "dame" && regions.length > 0)
    return isHot(regions[0]) ? `a dame, though region ${regions[0].label} seems to have a play` : "a dame";
  if (reason === "sente" && !region) return "a forcing move that no region accounts for";
  if (reason !== "gote") return REASONS[reason];
  if (!region || !isHot(region)) return "a play that no region accounts for";
  const larger = regions.find((each) => heat(each).compare(heat(region)) > 0);
  return larger ? `a gote, though region ${larger.label} has a higher miai value` : "the largest gote";
}

/** Where the verdict and an estimate for its region name different points. */
function dissentText({ regions, position: { board } }: GoAnalysis, { move, player }: GoVerdict): string[] {
  const region = regionOf(regions, move);
  const own = region ? movesIn(region, player) : [];
  if (!region || own.length === 0 || own.includes(move as Point)) return [];
  return [
    `Region ${region.label} by itself would have ${board.name(own[0])}; the verdict's move is chosen for the whole board.`,
  ];
}

/** Where the players have passed: what they would have counted, and what the record says. */
function endText({ position }: GoAnalysis, { score, standing, move, reason, dead, basis }: GoVerdict): string[] {
  const { board, result, ended, passes = 0 } = position;
  const lines: string[] = [];
  if (standing) {
    const stay = dead.filter((point) => !standing.dead.includes(point));
    const stones = stay.length > 0 ? `, with ${listOf(board, stay)} alive` : "";
    const why =
      move === undefined || reason === "dame"
        ? "Both players have passed"
        : "Both players have passed, but play is left";
    lines.push(`${why}. As the board stands it counts ${leadText(standing.score)}${stones} (an estimate).`);
  }
  if (!result || !ended || position.marks.length > 0 || (passes < 2 && move !== undefined && basis !== "record"))
    return lines;
  if (standing?.score.equals(result)) lines.push("That is the record's result.");
  else if (!result.equals(score))
    lines.push(`The record's result, ${leadText(result)}, differs from ${standing ? "both" : "this"}.`);
  return lines;
}

function largeText(board: GoBoard, { moves, swing, stones }: LargePlay): string {
  const [black, white] = COLOURS.map((colour) => board.name(moves[colour]));
  const where = black === white ? `whoever plays ${black}` : `Black ${black} or White ${white}`;
  const fate = stones.length > 0 ? `, which decides ${listOf(board, stones)}` : "";
  return `A large play: ${where}${fate}. About ${swing} points hang on who plays there first (an estimate).`;
}

function doubtText(board: GoBoard, { colour, stones, stake, why, lives }: Doubt): string {
  const reason = {
    playouts: `The stones lived in ${lives}% of the playouts`,
    move: "Their fate hangs on who plays there first, and is not proved",
    reader: "Reading shows that a move there would change their fate",
    race: "They are taken to lose a capturing race that is not read out, and may be in seki",
    search: "The score follows a search there, which the playouts disagree with",
  }[why];
  return `In doubt: ${colourName(colour)} ${listOf(board, stones)}, with about ${stake} points at stake. ${reason}.`;
}

/** For each ko that matters: the threats, and who can win it. */
export function koText({ kos = [], position: { board } }: GoAnalysis): string[] {
  return kos.map(({ region, point, taker, miai, threats, winner }) => {
    const list = (colour: Colour): string => {
      const large = threats[colour].filter(({ size }) => size.compare(miai) >= 0);
      const shown = firstFew(large, 6, (threat) => `${board.name(threat.point)} for ${points(threat.size)}`);
      return `${colourName(colour)} has ${large.length}${shown && ` (${shown})`}`;
    };
    const where = point === undefined ? `in region ${region}` : `at ${board.name(point)}`;
    const verdict = `if ${colourName(taker)} takes first, ${colourName(winner)} can win it (an estimate)`;
    return `The ko ${where}, miai value ${points(miai)}: ${verdict}. Threats that large: ${list("black")}; ${list("white")}.`;
  });
}

/** The first two sentences are the move and the score. None if only part of the board was valued. */
export function verdictText(analysis: GoAnalysis): string[] {
  const { verdict, position } = analysis;
  if (!verdict) return [];
  const { board } = position;
  const { player, move, reason, score, exact, basis, range, dead, doubtful } = verdict;
  const turn = `${colourName(player)} to play${position.toPlay || reason === "finished" ? "" : " (the file does not say)"}`;
  if (reason === "too early") {
    return [`${turn}.`, "It is too early for a count or an endgame move: much of the board is still open."];
  }
  const spread = range[0].equals(range[1])
    ? ""
    : `; separate tries gave ${leadText(range[0])} to ${leadText(range[1])}`;
  return [
    `${turn}: ${move === undefined ? "pass" : board.name(move)}, ${reasonText(analysis, verdict)}${exact ? "" : " (an estimate)"}.`,
    `Final score${move === undefined ? "" : " with best play"}: ${leadText(score)} (${BASES[basis]}${spread}).`,
    ...dissentText(analysis, verdict),
    ...verdict.large.map((play) => largeText(board, play)),
    ...endText(analysis, verdict),
    `${termsOf(analysis, verdict)}.`,
    ...helpText(board, verdict),
    dead.length > 0 ? `Dead: ${byColour(board, dead)}.` : "No stones are dead.",
    ...doubtful.map((doubt) => doubtText(board, doubt)),
  ];
}
