import { InputError } from "../base/errors.ts";
import { signatureOf } from "./library/builtin.ts";
import { functionsByTopic } from "./library/table.ts";
import { Session } from "./session.ts";

export const NOTATION_HELP = `{4|{0|-12}}  {4||0|-12}      forms; more bars bind more loosely
3  -1/2  0.75                numbers
*  *3  ^  vv  ^3*  1/2^*2    stars, ups and downs; 2*3 is the game 2 + *3
^<2>  ^[2]  +-1  Tiny(2)     uptimals, switches and tinies
G + H   G - H   G : H        sum, difference and ordinal sum
== != < <= > >= <> <| |>     comparisons; <> is "confused with"
g := domineering(4, 4)       a variable, and a position
mean(g)   g.Mean             a function is also a method
2 * 3   2 ** 10   k*2   k^2   x / 3   n % 4   arithmetic
[f(n) for n from 1 to 9]     a list; {1, 2} is a set, and 1..9 a range
def f(n) := n * ^   x -> x   functions
table(n -> f(n), 1..9)       a table`;

/** What a function's example gives. It is computed, so help cannot go stale. */
function exampleResult(example: string): string {
  const session = new Session();
  const text = session.format(session.evaluate(example));
  return text.includes("\n") ? `\n${text}`.replaceAll("\n", "\n    ") : ` ${text}`;
}

export function functionHelp(session: Session, name: string): string {
  const builtin = session.functions.find(name);
  if (!builtin) throw new InputError(session.functions.missing(name));
  const { example, summary, source } = builtin;
  const lines = [`${signatureOf(builtin)}: ${summary}`];
  if (example) lines.push(`  ${example} gives${exampleResult(example)}`);
  if (source) lines.push(source.replaceAll("\n", "\n  "));
  return lines.join("\n");
}

/** Every function, by topic. */
export function functionList(): string {
  const topics = Object.entries(functionsByTopic()).map(([topic, builtins]) => {
    return [topic, ...builtins.map((each) => `  ${signatureOf(each).padEnd(27)} ${each.summary}`)].join("\n");
  });
  return topics.join("\n\n");
}

/** The functions and variables that begin with `prefix`, in any letter case. */
export function completions(session: Session, prefix: string): string[] {
  return [...session.context.variables.keys(), ...session.functions.names()]
    .filter((name) => name.toLowerCase().startsWith(prefix.toLowerCase()))
    .sort();
}
