import { InputError } from "../../base/errors.ts";
import { closest, quote } from "../../base/text.ts";
import type { Session } from "../../language/session.ts";
import type { Expression } from "../../language/syntax/tree.ts";
import { type NodeOf, refuse } from "../../language/syntax/tree.ts";
import type { Value } from "../../language/values/value.ts";
import { formatPosition } from "../../rules/positions.ts";
import type { Engine } from "../../short/engine.ts";
import type { Game } from "../../short/game.ts";
import { Position } from "../../short/position.ts";
import type { Cursor } from "./cursor.ts";
import type { Subject } from "./subject.ts";

/** The variables that describe the board. */
const COUNTS: Readonly<Record<string, (cursor: Cursor) => number>> = {
  rows: (cursor) => cursor.rows,
  columns: (cursor) => cursor.columns,
  empty: ({ open, pieces, alphabet, digits }) =>
    alphabet.empty === alphabet.wall ? digits.length - open : open - pieces,
  blocked: (cursor) => cursor.digits.length - cursor.open,
  pieces: (cursor) => cursor.pieces,
};

/** Functions of the value alone. Given a position, some would search it afresh, where a census has values to share. */
const OF_VALUE = ["temperature", "mean", "outcome", "outcomeclass", "leftstop", "rightstop", "birthday"];

const ENTRY_BYTES = 64;

/** Compiles the statements with the short forms spelt out. Every name is checked before any position is looked at. */
function compile(source: string, session: Session, value: Expression): { run: () => Value; counts: string[] } {
  const { statements } = session.parse(source);
  const assigned = new Set(["G"]);
  const counts = new Set<string>();

  function implicit(node: NodeOf<"name" | "call">): Expression | undefined {
    const { line, column } = node;
    const word = node.name.toLowerCase();
    if (assigned.has(node.name) || (counts.has(node.name) && node.kind === "name")) return undefined;
    if (node.kind === "call") refuse(session.functions.missing(node.name), node);
    if (Object.hasOwn(COUNTS, word)) {
      counts.add(word);
      return { ...node, name: word };
    }
    const position: Expression = { kind: "name", name: "G", line, column };
    if (word === "g" || word === "value") return word === "g" ? position : { ...value, line, column };
    const builtin = session.functions.find(node.name);
    if (builtin?.constant) return undefined;
    if (builtin)
      return { ...node, kind: "call", args: [OF_VALUE.includes(word) ? { ...value, line, column } : position] };
    const guess = closest(word, ["value", ...Object.keys(COUNTS), ...assigned, ...session.functions.names()]);
    const outcome = /^[LRNP]$/.test(node.name) && `an outcome is written in quotes, as "${node.name}"`;
    const fix = outcome || (guess ? `did you mean ${guess}?` : "the position is called G");
    return refuse(`${quote(node.name)} is not defined; ${fix}`, node);
  }

  const compiler = session.compiler({ implicit });
  const codes = statements.map((statement) => {
    const name = statement.kind === "assignment" ? statement.name : "G";
    // A function sees its own name; any other variable is known from the next statement on.
    if (statement.kind === "assignment" && statement.value.kind === "function") assigned.add(name);
    const code = compiler.program(statement);
    assigned.add(name);
    return code;
  });
  return { run: () => codes.map((code) => code())[codes.length - 1], counts: [...counts] };
}

/**
 * An expression about a position. Most depend on the position only through its value, and are then worked out once for
 * each value. That is observed rather than assumed: `G` is a stand-in that notices when its board is read.
 */
export class Question<Answer> {
  private readonly run: () => Value;
  private readonly counts: readonly string[];
  private readonly byValue: (Answer | undefined)[] = [];
  private standIn: Position | undefined;
  private readsValue = false;
  /** Whether any answer so far has rested on more than the value and the counts, which a symmetry keeps. */
  readsBoard = false;

  /** `setting` names the expression in errors, and `read` checks and converts its result. */
  constructor(
    private readonly setting: string,
    private readonly source: string,
    private readonly session: Session,
    private readonly read: (value: Value, engine: Engine) => Answer,
    private readonly bytesOf: (answer: Answer) => number = () => 0,
  ) {
    // No user can type this name, since it has spaces.
    const name = `the value for ${setting}`;
    session.functions.define({ name, parameters: [], summary: "", call: () => (this.standIn as Position).value() });
    try {
      ({ run: this.run, counts: this.counts } = compile(source, session, {
        kind: "call",
        name,
        args: [],
        line: 0,
        column: 1,
      }));
    } catch (error) {
      throw this.located(error, "");
    }
  }

  ask(subject: Subject): Answer {
    return (this.isOfValue ? this.byValue[subject.value()] : undefined) ?? this.work(subject);
  }

  private get isOfValue(): boolean {
    return this.readsValue && !this.readsBoard && this.counts.length === 0;
  }

  private work(subject: Subject): Answer {
    const { session } = this;
    const { engine } = session;
    session.context.clearVariables();
    this.standIn = new StandIn(subject, engine, (what) => {
      if (what === "value") this.readsValue = true;
      else this.readsBoard = true;
    });
    session.context.cell("G").value = this.standIn;
    for (const name of this.counts) session.context.cell(name).value = COUNTS[name](subject.cursor);
    let answer: Answer;
    try {
      answer = this.read(engine.run(this.run), engine);
    } catch (error) {
      throw this.located(error, ` at ${formatPosition(subject.ruleset, subject.state())}`);
    }
    if (this.isOfValue) {
      const id = subject.value();
      engine.kernel.meter.charge(ENTRY_BYTES + this.bytesOf(answer));
      // Filled without gaps, or the array would turn into a hash table.
      while (this.byValue.length < id) this.byValue.push(undefined);
      this.byValue[id] = answer;
    }
    return answer;
  }

  private located(error: unknown, where: string): unknown {
    if (!(error instanceof InputError)) return error;
    // A bare name has no column worth pointing at, and may be a default that the user never typed.
    if (where !== "" && ["by", "rank"].includes(this.setting) && /^\w+$/.test(this.source))
      return new InputError(`${where.trim()}: ${error.message}`);
    return new InputError(`in ${this.setting} ${quote(this.source)}${where}: ${error.message}`, error.place);
  }
}

class StandIn extends Position {
  constructor(
    private readonly subject: Subject,
    private readonly engine: Engine,
    private readonly onRead: (what: "value" | "board") => void,
  ) {
    super(subject.ruleset, undefined);
  }

  override value(): Game {
    this.onRead("value");
    return this.engine.wrap(this.subject.value());
  }

  static {
    Object.defineProperty(StandIn.prototype, "state", {
      get(this: StandIn): unknown {
        this.onRead("board");
        return this.subject.state();
      },
      set(): void {},
    });
  }
}
