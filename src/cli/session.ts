import type { Budget } from "../base/budget.ts";
import { LimitError } from "../base/errors.ts";
import { Session } from "../language/session.ts";
import type { Dialect } from "../language/syntax/tree.ts";
import type { Value } from "../language/values/value.ts";
import type { Command } from "./commander.ts";
import type { InputOptions } from "./input.ts";
import { budgetFor } from "./limits.ts";
import { type CommonOptions, collect } from "./options.ts";
import { note } from "./output.ts";
import { loadRulesets } from "./user-rulesets.ts";

export interface SessionFlags extends CommonOptions, InputOptions {
  readonly ruleset?: readonly string[];
  readonly dialect?: Dialect;
}

export function withRulesetOption(command: Command): Command {
  const summary = "load the rulesets of a script (.cgt), or that a JavaScript module exports (repeatable)";
  return command.option("--ruleset <file>", summary, collect);
}

/** The line of a batch that is being run, for notes. */
let currentLine: number | undefined;

export function atLine(line: number | undefined): void {
  currentLine = line;
}

export async function openSession(options: SessionFlags, onShow?: (value: Value) => void): Promise<Session> {
  const onNote = (text: string): void =>
    note(currentLine === undefined ? text : `line ${currentLine}: ${text.replace(/^line \d+: /, "")}`);
  return new Session({
    rulesets: await loadRulesets(options.ruleset ?? [], options),
    dialect: options.dialect,
    onNote,
    onShow,
  });
}

/** Those whose memory has run out. Renewing one takes more, so it waits until there is a next line. */
const spent = new WeakSet<Session>();

/** Runs one line's work. If memory runs out, the session drops its tables for the next line. */
export function withinBudget<T>(session: Session, budget: Budget, work: () => T): T {
  if (spent.delete(session)) session.renew();
  try {
    return session.engine.withBudget(budget, work);
  } catch (error) {
    if (error instanceof LimitError && error.limit === "memory") spent.add(session);
    throw error;
  }
}

/** The same, under a fresh budget. */
export function withinLimits<T>(session: Session, options: CommonOptions, work: () => T): T {
  return withinBudget(session, budgetFor(options), work);
}
