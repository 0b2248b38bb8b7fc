// Thinks about the position of a GTP game, with KataGo if there is one.
import type { Budget } from "../../base/budget.ts";
import { InputError } from "../../base/errors.ts";
import { counted } from "../../base/text.ts";
import { Analyst, type GoAnalysis } from "../analysis.ts";
import { type Colour, type Point, signOf } from "../board/board.ts";
import { type GoPosition, playerIn } from "../board/position.ts";
import { compensationIn, RULE_BOOKS } from "../board/rules.ts";
import type { Care } from "../effort/plan.ts";
import { Consultation, type KataGo, type Opinion } from "../katago/opinion.ts";
import { SearchMemory } from "../regions/memory.ts";
import { verdictText } from "../report/verdict.ts";
import type { GoVerdict, Judgement } from "../verdict/verdict.ts";
import type { GtpGame } from "./game.ts";
import type { Play } from "./trial.ts";

export interface PlayerHost {
  readonly helper?: { readonly katago: KataGo; readonly visits: number };
  budget(seconds?: number): Budget;
  /** For what the protocol has no room for, such as that a score is an estimate. */
  log(text: string): void;
}

export interface Thought extends Pick<Judgement, "ownership"> {
  readonly analysis: GoAnalysis;
  readonly verdict: GoVerdict;
  readonly play: Play;
  /** The verdict's move, unless that repeats a position. Undefined is a pass. */
  readonly move: Point | undefined;
  /** Whether a move is legal under any rules. */
  isPlayable(move: Point | undefined): boolean;
}

export class Player {
  private readonly memory = new SearchMemory();

  constructor(
    private readonly game: GtpGame,
    private readonly host: PlayerHost,
  ) {}

  async think(player: Colour | undefined, seconds: number, care: Care = "glance"): Promise<Thought> {
    const { game, host } = this;
    const position = game.position(player);
    const colour = playerIn(position);
    const budget = host.budget(seconds);
    const opinion = await this.consult(position, seconds / 2);
    const { scoring } = RULE_BOOKS[game.rules];
    const analyst = new Analyst(position, { budget, opinion, care, scoring }, this.memory);
    const analysis = analyst.search(budget);
    const compensation = compensationIn(position, game.rules);
    const remarks = [
      ...verdictText(analysis).slice(0, 2),
      compensation > 0 && `White gets ${counted(compensation, "point")} for the handicap.`,
      opinion && "KataGo helped.",
    ];
    host.log(remarks.filter(Boolean).join(" "));

    // A game over GTP has no count of its own, so the whole board is always played out.
    const verdict = analysis.verdict as GoVerdict;
    const { play, ownership } = analyst.judgement as Required<Judgement>;
    const isPlayable = (point: Point | undefined): boolean =>
      point === undefined || (position.board.canPlay(point, signOf(colour)) && game.isSafe({ colour, point }));
    const others = play.forecast.inTurn.flatMap(({ moves }) => moves.filter((_, i) => i % 2 === 0).slice(0, 2));
    return { analysis, verdict, play, ownership, isPlayable, move: [verdict.move, ...others].find(isPlayable) };
  }

  /** A game must go on whatever becomes of KataGo, so its failure costs only its help. */
  private async consult(position: GoPosition, seconds: number): Promise<Opinion | undefined> {
    const { helper } = this.host;
    if (!helper) return undefined;
    const inquiry = { player: playerIn(position), rules: this.game.rules, visits: helper.visits, seconds };
    try {
      return await new Consultation(helper.katago, position, inquiry).opinion();
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.host.log(`${error.message}; this answer is cgtlab's own.`);
      return undefined;
    }
  }
}
