// The commands of the Go Text Protocol, version 2, and the extensions of KGS, Leela Zero, KataGo and GoGui. The words
// of each failure are the specification's.
import { CgtError, InputError } from "../../base/errors.ts";
import { Rational } from "../../base/rational.ts";
import { VERSION } from "../../base/version.ts";
import { type Colour, GoBoard, moveName, type Point } from "../board/board.ts";
import { fixedHandicap } from "../board/handicap.ts";
import { playerIn } from "../board/position.ts";
import { type GoRules, rulesNamed } from "../board/rules.ts";
import { isStandoff } from "../ownership/groups.ts";
import { givenKomi } from "../read/game-info.ts";
import { GameRecord } from "../read/game-record.ts";
import { diagram, goText } from "../report/text.ts";
import { viewOf } from "../report/view.ts";
import { type Rating, ratings } from "./analysis.ts";
import {
  all,
  colour,
  decimal,
  GtpFailure,
  integer,
  keyword,
  matching,
  optional,
  pointAt,
  seconds,
  syntaxError,
  takes,
  vertex,
} from "./arguments.ts";
import { cleanupMove } from "./cleanup.ts";
import { Clock } from "./clock.ts";
import { GtpGame } from "./game.ts";
import { infoLine } from "./info.ts";
import { Player, type PlayerHost, type Thought } from "./player.ts";
import { type AnalysisRequest, type Dialect, readRequest } from "./request.ts";

export interface GtpHost extends PlayerHost {
  readonly rules?: GoRules;
  /** The komi to start with, which also overrules a record that is loaded. */
  readonly komi?: number;
  /** The most that one answer may take. */
  readonly seconds: number;
  readFile(path: string): Promise<string>;
}

/** Lines to be written every so often, until the next command comes. */
export interface Stream {
  /** Works a little, and gives the latest line if that made one. */
  next(): string | undefined;
  readonly milliseconds: number;
}

// biome-ignore lint/suspicious/noConfusingVoidType: most commands answer nothing
type Answer = string | Stream | void;
type Command = (words: string[]) => Answer | Promise<Answer>;

const MOST_SIZE = 25;
const MOST_KOMI = 1e6;

/** Lizzie takes the first word for a version of Leela Zero, and complains below 0.15. Our analysis is that of 0.17. */
const GTP_VERSION = `lz-0.17 (release ${VERSION})`;

export class GtpEngine {
  private readonly game: GtpGame;
  private readonly player: Player;
  private readonly clock = new Clock();

  constructor(private readonly host: GtpHost) {
    this.game = new GtpGame(host.rules);
    this.player = new Player(this.game, host);
    if (host.komi !== undefined) this.game.komi = givenKomi(host.komi);
  }

  /** Throws a CgtError whose message is the failure's text. */
  async answer(name: string, args: readonly string[]): Promise<string | Stream> {
    if (!Object.hasOwn(this.commands, name)) throw new InputError("unknown command");
    try {
      return (await this.commands[name]([...args])) ?? "";
    } catch (error) {
      // Lizzie reads the log along with the answers, and would take a line that starts with "play" for a move.
      if (error instanceof GtpFailure) this.host.log(`In ${name}: ${error.why}`);
      throw error;
    }
  }

  private readonly commands: Readonly<Record<string, Command>> = {
    protocol_version: takes([], () => "2"),
    name: takes([], () => "cgtlab"),
    version: takes([], () => GTP_VERSION),
    known_command: takes([matching("a command", /./)], (name) => `${Object.hasOwn(this.commands, name)}`),
    list_commands: takes([], () => Object.keys(this.commands).join("\n")),
    quit: takes([], () => ""),

    boardsize: takes([integer, optional(integer)], (width, height) => this.resize(width, height ?? width)),
    rectangular_boardsize: takes([integer, integer], (width, height) => this.resize(width, height)),
    clear_board: takes([], () => {
      this.game.clear();
      this.clock.restart();
    }),
    komi: takes([decimal], (komi) => {
      if (Math.abs(komi) > MOST_KOMI) syntaxError(`${komi} is too large for a komi`);
      this.game.komi = Rational.parse(komi.toFixed(6));
    }),
    "kgs-rules": takes([keyword("japanese", "chinese", "aga", "new_zealand")], (name) => {
      this.game.rules = rulesNamed(name) as GoRules;
    }),
    fixed_handicap: takes([integer], (stones) => this.handicap(fixedHandicap(this.game.board, stones))),
    // The specification lets an engine place fewer stones than it is asked for.
    place_free_handicap: takes([integer], (wanted) => {
      const { board } = this.game;
      const stones = wanted < board.points.length ? wanted : 0;
      return this.handicap(fixedHandicap(board, Math.min(stones, 9)) ?? fixedHandicap(board, Math.min(stones, 4)));
    }),
    set_free_handicap: takes([all(vertex)], (names) => {
      const points = names.map((name) => pointAt(this.game.board, name, "bad vertex list"));
      const distinct = new Set(points.filter((point) => point !== undefined));
      if (distinct.size < Math.max(2, points.length) || distinct.size === this.game.board.points.length) {
        throw new InputError("bad vertex list");
      }
      this.game.placeHandicap([...distinct], { maybeSetup: true });
    }),
    loadsgf: takes([matching("a file", /./), optional(integer)], (file, before) => this.load(file, before)),
    play: takes([colour, vertex], (player, name) =>
      this.game.play({ colour: player, point: pointAt(this.game.board, name, "illegal move") }),
    ),
    undo: takes([], () => this.game.undo()),
    showboard: takes([], () => `\n${diagram(this.game.board, viewOf(this.game.board, [])).join("\n")}`),

    time_settings: takes([seconds, seconds, integer], (main, period, stones) => this.clock.set(main, period, stones)),
    "kgs-time_settings": (words) => this.timeSystems[keyword("none", "absolute", "canadian", "byoyomi")(words)](words),
    // GoGui lets a game go on after the time has run out.
    time_left: takes([colour, decimal, integer], (player, left, stones) =>
      this.clock.tell(player, Math.max(0, left), stones),
    ),

    genmove: takes([colour], (player) => this.generate(player, ({ move }) => move)),
    "kgs-genmove_cleanup": takes([colour], (player) =>
      this.generate(player, (thought) => thought.move ?? cleanupMove(thought, this.host.budget())),
    ),
    reg_genmove: takes([colour], async (player) => {
      const { move } = await this.player.think(player, this.secondsFor(player));
      return moveName(this.game.board, move);
    }),
    final_score: takes([], async () => {
      const { score, reason } = (await this.player.think(undefined, this.host.seconds)).verdict;
      if (reason === "too early") throw new InputError("cannot score");
      return score.sign === 0 ? "0" : `${score.sign > 0 ? "B" : "W"}+${score.abs().toNumber()}`;
    }),
    final_status_list: takes([keyword("alive", "dead", "seki")], (status) => this.chainsThatAre(status)),

    "lz-analyze": (words) => this.analyse(this.request(words, "lz")),
    "kata-analyze": (words) => this.analyse(this.request(words, "kata")),
    "lz-genmove_analyze": (words) => this.analyseAndPlay(this.request(words, "lz")),
    "kata-genmove_analyze": (words) => this.analyseAndPlay(this.request(words, "kata")),
    "gogui-analyze_commands": takes([], () => "string/Endgame values/cgtlab-values"),
    "cgtlab-values": takes([], async () =>
      goText((await this.player.think(undefined, this.host.seconds, "thorough")).analysis),
    ),
  };

  private readonly timeSystems: Readonly<Record<string, Command>> = {
    none: takes([], () => this.clock.set(Infinity, 0, 0)),
    absolute: takes([seconds], (main) => this.clock.set(main, 0, 0)),
    canadian: this.commands.time_settings,
    byoyomi: takes([seconds, seconds, integer], (main, period, periods) =>
      this.clock.setByoyomi(main, period, periods),
    ),
  };

  private resize(width: number, height: number): void {
    if (Math.min(width, height) < 2 || Math.max(width, height) > MOST_SIZE) throw new InputError("unacceptable size");
    this.game.clear(GoBoard.empty(width, height));
  }

  private handicap(points: readonly Point[] | undefined): string {
    if (!points) throw new InputError("invalid number of stones");
    this.game.placeHandicap(points);
    return points.map((point) => this.game.board.name(point)).join(" ");
  }

  private async load(file: string, before = Infinity): Promise<void> {
    try {
      this.game.load(new GameRecord(await this.host.readFile(file), { komi: this.host.komi }), Math.max(0, before - 1));
    } catch (error) {
      throw error instanceof CgtError ? new GtpFailure("cannot load file", `${file}: ${error.message}`) : error;
    }
  }

  private async chainsThatAre(status: string): Promise<string> {
    const { dead } = (await this.player.think(undefined, this.host.seconds)).verdict;
    const { board } = this.game;
    const lifted = board.with(dead, 0);
    const statusOf = (stone: Point): string =>
      dead.includes(stone)
        ? "dead"
        : lifted.chain(stone).liberties.some((point) => isStandoff(lifted, point))
          ? "seki"
          : "alive";
    const chains = board.chains().filter(({ stones }) => statusOf(stones[0]) === status);
    return chains.map(({ stones }) => stones.map((point) => board.name(point)).join(" ")).join("\n");
  }

  private secondsFor(player: Colour): number {
    return Math.min(this.host.seconds, this.clock.secondsFor(player));
  }

  /** Thinks on the player's clock, plays what is chosen, and names it. */
  private async generate(player: Colour, choose: (thought: Thought) => Point | undefined): Promise<string> {
    const started = Date.now();
    const point = choose(await this.player.think(player, this.secondsFor(player)));
    this.game.play({ colour: player, point });
    this.clock.spend(player, (Date.now() - started) / 1000);
    return moveName(this.game.board, point);
  }

  private request(words: string[], dialect: Dialect): AnalysisRequest {
    return readRequest(words, dialect, this.game.board);
  }

  private async analyse(request: AnalysisRequest): Promise<Stream> {
    const thought = await this.player.think(request.player, Math.min(1, this.host.seconds));
    const steps = ratings(thought, request, this.host.budget());
    const next = (): string | undefined => {
      const rated = steps.next().value;
      return rated && infoLine(rated, thought, request);
    };
    return { next, milliseconds: 10 * request.interval };
  }

  private async analyseAndPlay(request: AnalysisRequest): Promise<string> {
    const { player = playerIn(this.game.position()) } = request;
    let info = "";
    const move = await this.generate(player, (thought) => {
      const steps = ratings(thought, request, this.host.budget(), Math.min(1, this.secondsFor(player)));
      let rated: readonly Rating[] | undefined;
      while (!rated) rated = steps.next().value;
      info = infoLine(rated, thought, request);
      return rated[0].line[0];
    });
    return `\n${info}\nplay ${move}`;
  }
}
