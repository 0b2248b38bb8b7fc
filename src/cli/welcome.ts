import { Session } from "../language/session.ts";
import { printEvaluation } from "./evaluation.ts";
import { print } from "./output.ts";

const EXAMPLE = "{4, 1 | {0|-12}}";

const NEXT: readonly (readonly [string, string])[] = [
  ['eval --details "domineering(3, 4)"', "the value of a board"],
  ['eval --explain "{^, * | 0}"', "why a form simplifies"],
  ['eval --svg wall.svg "{4||0|-12}"', "draw a thermograph"],
  ['solve "nogo(1, 12)"', "who wins, and how"],
  ['play --rule all "{4|-4} + {6||0|-20}"', "where to play in a sum"],
  ["review game.sgf", "which Go endgame moves lost points"],
  ["repl", "a prompt with variables and help"],
  ["web", "the workbench in a browser"],
  ["--help", "every command, Go endgames and kos among them"],
];

/** What a bare `cgtlab` shows: a worked example, and what to try next. */
export function welcome(): void {
  const run = process.env.npm_lifecycle_event === "start" ? "npm start --" : "cgtlab";
  print("cgtlab computes with combinatorial games, exactly.");
  print("In this game Left can move to 4 or 1, and Right to {0|-12}:\n");
  print(`$ ${run} eval --details "${EXAMPLE}"`);
  printEvaluation(new Session(), EXAMPLE, { details: true });
  print("\nTry next:");
  for (const [args, purpose] of NEXT) print(`  ${run} ${args.padEnd(39)} # ${purpose}`);
}
