import { InputError } from "../../base/errors.ts";
import type { Rational } from "../../base/rational.ts";
import { Session } from "../../language/session.ts";
import { describeValue } from "../../language/values/format.ts";
import { gameOf, numberIn, truthOf } from "../../language/values/games.ts";
import { rationalOf } from "../../language/values/numbers.ts";
import { isGame, type Value } from "../../language/values/value.ts";
import type { Engine } from "../../short/engine.ts";
import type { Ruleset } from "../../short/ruleset.ts";
import type { Cursor } from "./cursor.ts";
import { type Label, labelOf } from "./label.ts";
import { Question } from "./question.ts";
import { type BoardRuleset, type CensusSpec, findRuleset } from "./spec.ts";
import { Subject } from "./subject.ts";

/** What a census's expressions say of one board. It holds nothing of the engine that found it. */
export interface Finding {
  status: "illegal" | "excluded" | "holds" | "fails";
  label: Label;
  rank: Rational | undefined;
  /** Whether all of this is sure to be true of the board's mirror images too. */
  symmetric: boolean;
}

function numberOf(value: Value, engine: Engine): Rational {
  const number = numberIn(value, engine);
  if (number !== undefined) return rationalOf(number);
  const found = isGame(value) ? gameOf(value, engine).describe({ maxLength: 60 }) : describeValue(value, engine);
  throw new InputError(`positions are ranked by a number, such as temperature, not by ${found}`);
}

/** An engine, and a census's expressions in it. Making one checks the expressions. */
export class Examiner {
  readonly engine: Engine;
  /** Whether the engine holds anything from a board that is finished. */
  used = false;
  private readonly ruleset: BoardRuleset;
  private readonly by: Question<Label>;
  private readonly where: Question<boolean> | undefined;
  private readonly assert: Question<boolean> | undefined;
  private readonly rank: Question<Rational> | undefined;
  private subject: Subject | undefined;
  private readonly finding: Finding = {
    status: "illegal",
    label: { text: "", isGame: false },
    rank: undefined,
    symmetric: true,
  };

  constructor(
    readonly spec: CensusSpec,
    rulesets: readonly Ruleset[],
    private readonly shared?: SharedArrayBuffer,
    onNote?: (note: string) => void,
  ) {
    const session = new Session({ rulesets, onNote });
    this.engine = session.engine;
    this.ruleset = findRuleset(spec.ruleset, rulesets);
    this.ruleset.compound?.script?.useEngine(this.engine);
    this.by = new Question("by", spec.by, session, labelOf, (label) => 2 * label.text.length);
    this.where = spec.where === null ? undefined : new Question("where", spec.where, session, truthOf);
    this.assert = spec.assert === null ? undefined : new Question("assert", spec.assert, session, truthOf);
    this.rank = spec.rank === null ? undefined : new Question("rank", spec.rank, session, numberOf);
  }

  /** The finding is overwritten by the next call. Its label and rank mean nothing unless the board counts. */
  examine(cursor: Cursor): Finding {
    const { by, where, assert, rank, finding } = this;
    if (this.subject?.cursor !== cursor) {
      this.subject = new Subject(cursor, this.ruleset, this.engine, this.spec.sample !== null, this.shared);
    }
    const { subject } = this;
    if (!subject.load()) finding.status = "illegal";
    else if (where && !where.ask(subject)) finding.status = "excluded";
    else {
      finding.label = by.ask(subject);
      finding.status = !assert || assert.ask(subject) ? "holds" : "fails";
      finding.rank = rank?.ask(subject);
    }
    finding.symmetric = !(by.readsBoard || where?.readsBoard || assert?.readsBoard || rank?.readsBoard);
    this.used = true;
    return finding;
  }
}
