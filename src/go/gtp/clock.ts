import type { Colour } from "../board/board.ts";

interface TimeLeft {
  readonly seconds: number;
  /** The moves to be made in that time; 0 in the main time. */
  readonly stones: number;
}

/** The main time is spread as if this many moves were always still to come. */
const MOVES_AHEAD = 40;
/** The share of a move's time that is used, which leaves some for the connection. */
const SHARE = 0.6;

/** Canadian or Japanese byo-yomi. It counts for itself, in case the controller never says how much time is left. */
export class Clock {
  private main: TimeLeft = { seconds: Infinity, stones: 0 };
  private period: TimeLeft = { seconds: 0, stones: 0 };
  private left: Partial<Record<Colour, TimeLeft>> = {};
  private isJapanese = false;

  /** A period with no stones means that there is no limit. */
  set(main: number, seconds: number, stones: number): void {
    this.period = { seconds, stones };
    this.main = { seconds: seconds > 0 && stones === 0 ? Infinity : main, stones: 0 };
    this.isJapanese = false;
    this.restart();
  }

  /** Japanese byo-yomi. No period is ever used up on purpose, so it is played as one stone in each period. */
  setByoyomi(main: number, seconds: number, periods: number): void {
    this.set(main, periods > 0 ? seconds : 0, Math.min(periods, 1));
    this.isJapanese = true;
  }

  restart(): void {
    this.left = {};
  }

  /** In Japanese byo-yomi, KGS gives the periods that are left in place of the stones. */
  tell(colour: Colour, seconds: number, stones: number): void {
    this.left[colour] = { seconds, stones: this.isJapanese ? Math.min(stones, 1) : stones };
  }

  secondsFor(colour: Colour): number {
    const { seconds, stones } = this.left[colour] ?? this.main;
    const overtime = this.period.stones > 0 ? this.period.seconds / this.period.stones : 0;
    return SHARE * (stones > 0 ? seconds / stones : Math.max(seconds / MOVES_AHEAD, overtime));
  }

  spend(colour: Colour, used: number): void {
    const { seconds, stones } = this.left[colour] ?? this.main;
    const renewed = this.period.stones > 0 && (stones === 1 || (stones === 0 && used >= seconds));
    this.tell(
      colour,
      ...((renewed
        ? [this.period.seconds, this.period.stones]
        : [Math.max(0, seconds - used), Math.max(0, stones - 1)]) as [number, number]),
    );
  }
}
