import { createInterface } from "node:readline";
import { runInNewContext } from "node:vm";
import { InputError, LimitError } from "../../base/errors.ts";
import { isBlankOrComment } from "../../base/text.ts";
import { VERSION } from "../../base/version.ts";
import { completions, functionHelp, functionList, NOTATION_HELP } from "../../language/help.ts";
import type { Session } from "../../language/session.ts";
import { Valued } from "../../language/values/forms.ts";
import { fromGame } from "../../language/values/value.ts";
import { Game } from "../../short/game.ts";
import { isUnfinished, statementsOf } from "../batch.ts";
import type { Command } from "../commander.ts";
import { type EvaluationFlags, openPrintingSession, printEvaluation, withEvaluationOptions } from "../evaluation.ts";
import { fail } from "../failure.ts";
import { HISTORY_SIZE, readHistory, recordHistory } from "../history.ts";
import { inputLines } from "../input.ts";
import { print } from "../output.ts";
import { withinLimits } from "../session.ts";

const WORDS = ["help", "details", "explain", "variables", "quit"];
const QUIT = /^\s*(quit|exit)\s*$/;
const PROMPT_HELP = `details EXPR                 outcome, stops, mean, temperature and walls
explain EXPR                 how the form simplifies, and how its thermograph is built
help NAME   help functions   one function, or all of them
variables   quit             _ is the last game shown; Tab completes; Ctrl-C stops a computation`;

/** Runs synchronous work so that Ctrl-C ends it, wherever it is. */
function interruptibly(session: Session, work: () => void): void {
  const raw = process.stdin.isTTY && process.stdin.isRaw;
  // Only a terminal that is not in raw mode turns Ctrl-C into a signal.
  if (raw) process.stdin.setRawMode(false);
  const { meter } = session.engine.kernel;
  const idle = meter.budget;
  try {
    runInNewContext("work()", { work }, { breakOnSigint: true });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "ERR_SCRIPT_EXECUTION_INTERRUPTED") throw error;
    // No finally block ran, and a table may be half written. Finished forms never change, so they can be copied out.
    meter.budget = idle;
    session.renew();
    throw new LimitError("cancelled", "stopped; the variables are kept");
  } finally {
    if (raw) process.stdin.setRawMode(true);
  }
}

function helpOn(session: Session, topic: string): string {
  if (topic === "") return `${NOTATION_HELP}\n\n${PROMPT_HELP}`;
  return topic === "functions" ? functionList() : functionHelp(session, topic);
}

function respond(session: Session, line: string, flags: EvaluationFlags): void {
  const [lead = "", word = ""] = /^\s*(help|details|explain|variables)(?:\s+|$)(?!\s*:=)/.exec(line) ?? [];
  if (word === "help") print(helpOn(session, line.slice(lead.length).trim()));
  else if (word === "variables") print([...session.context.variables.keys()].join("  ") || "none yet; try g := {4|0}");
  else {
    // Blanking the word keeps the columns of errors.
    const source = " ".repeat(lead.length) + line.slice(lead.length);
    const asked = word === "" ? flags : { ...flags, [word]: true };
    interruptibly(session, () => {
      const { made, shown } = withinLimits(session, flags, () => printEvaluation(session, source, asked));
      if (shown instanceof Game)
        session.context.store(
          session.context.cell("_"),
          session.dialect === "cgtlab" ? new Valued(made) : fromGame(shown),
        );
    });
  }
}

async function converse(flags: EvaluationFlags): Promise<void> {
  const session = await openPrintingSession(flags);
  const answer = (line: string | InputError): void => {
    try {
      if (line instanceof InputError) throw line;
      if (!isBlankOrComment(line)) respond(session, line, flags);
    } catch (error) {
      fail(error, flags.json, `${line}`);
    }
  };
  if (!process.stdin.isTTY) {
    for await (const { source } of statementsOf(inputLines(flags), flags.dialect)) {
      if (QUIT.test(`${source}`)) break;
      answer(source);
    }
    return;
  }
  const lines = createInterface({
    input: process.stdin,
    output: process.stdout,
    terminal: true,
    prompt: "cgt> ",
    history: readHistory(),
    historySize: HISTORY_SIZE,
    completer(line: string): [string[], string] {
      const prefix = /[\p{L}\d_]*$/u.exec(line)?.[0] ?? "";
      const words = prefix === line ? WORDS.filter((word) => word.startsWith(prefix)) : [];
      return [[...words, ...completions(session, prefix)], prefix];
    },
  });
  let held = "";
  lines.on("SIGINT", () => {
    held = "";
    lines.setPrompt("cgt> ");
    if (lines.line === "") print("\n(Ctrl-D or quit leaves)");
    lines.write(null, { ctrl: true, name: "e" });
    lines.write(null, { ctrl: true, name: "u" });
  });
  print(`cgtlab ${VERSION}. Type a game such as {4||0|-12}, or help.`);
  lines.prompt();
  for await (const line of lines) {
    if (QUIT.test(line)) break;
    if (!isBlankOrComment(line)) recordHistory(line);
    // An empty line gives up on what is unfinished, and shows its error.
    held = held === "" ? line : `${held}\n${line}`;
    if (line.trim() === "" || isBlankOrComment(held) || !isUnfinished(held, flags.dialect, true)) {
      answer(held);
      held = "";
    }
    lines.setPrompt(held === "" ? "cgt> " : "...> ");
    if (!process.stdin.readableEnded) lines.prompt();
  }
  lines.close();
  process.exitCode = 0;
}

export function define(command: Command): void {
  withEvaluationOptions(command).action(converse);
}
