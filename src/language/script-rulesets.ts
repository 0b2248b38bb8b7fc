// Rulesets in the language, for whatever takes a Ruleset: a census, a thread, or another session.

import { Budget } from "../base/budget.ts";
import { InputError } from "../base/errors.ts";
import type { Ruleset } from "../short/ruleset.ts";
import { ScriptRuleset } from "./interpreter/rulesets.ts";
import type { Builtin } from "./library/builtin.ts";
import { standardFunction } from "./library/table.ts";
import { Session } from "./session.ts";
import type { Dialect } from "./syntax/tree.ts";

/** The rulesets that a script leaves in its variables, each under its variable's name. */
export function rulesetsInScript(
  source: string,
  options: { readonly dialect?: Dialect; readonly budget?: Budget } = {},
): Ruleset[] {
  const session = new Session({ dialect: options.dialect });
  session.engine.withBudget(options.budget ?? new Budget(), () => session.runScript(source));
  const found = new Map<ScriptRuleset, string>();
  for (const [name, value] of session.context.variables)
    if (value instanceof ScriptRuleset && !found.has(value)) found.set(value, name);
  if (found.size === 0) throw new InputError("this script defines no ruleset");
  return Array.from(found, ([each, name]) => Object.assign(each, { name }).ruleset as Ruleset);
}

const catalogued = new Map<Builtin, Ruleset | undefined>();

/** The catalogue's ruleset of this name, if it is one and not a family of them. */
export function catalogueRuleset(name: string): Ruleset | undefined {
  const builtin = standardFunction(name);
  if (builtin?.source !== undefined && !catalogued.has(builtin)) {
    const meaning = new Session().functions.meaningOf(builtin);
    catalogued.set(builtin, meaning instanceof ScriptRuleset ? (meaning.ruleset as Ruleset) : undefined);
  }
  return builtin && catalogued.get(builtin);
}
