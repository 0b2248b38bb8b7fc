import { setTimeout as pause } from "node:timers/promises";
import type { Budget } from "../../base/budget.ts";
import { asLimit, CgtError } from "../../base/errors.ts";
import { GO_RULES, type GoRules } from "../../go/board/rules.ts";
import { GtpEngine, type Stream } from "../../go/gtp/engine.ts";
import type { Command } from "../commander.ts";
import { readRecord, withKomiOption } from "../go-record.ts";
import { inputLines } from "../input.ts";
import { type KataGoOptions, withKataGo, withKataGoOptions } from "../katago.ts";
import { budgetFor } from "../limits.ts";
import { choice, positiveNumber } from "../options.ts";
import { print, warn } from "../output.ts";

interface Options extends KataGoOptions {
  readonly rules?: GoRules;
  readonly komi?: number;
}

const SECONDS = 5;
const VISITS = 200;

/** A command's words, without its comment and control characters. */
function wordsOf(line: string): string[] {
  return line
    .replaceAll("\t", " ")
    .replace(/#.*|\p{Cc}/gu, "")
    .split(" ")
    .filter(Boolean);
}

/** The text of an error that the session outlives. Any other is thrown on. */
function failureText(thrown: unknown): string {
  const error = asLimit(thrown);
  if (!(error instanceof CgtError)) throw error;
  return error.message;
}

async function stream({ next, milliseconds }: Stream, nextCommand: Promise<unknown>): Promise<void> {
  let interrupted = false;
  nextCommand.then(() => {
    interrupted = true;
  });
  for (let due = 0; !interrupted; await pause(1)) {
    const line = next();
    if (line === undefined || Date.now() < due) continue;
    print(line);
    due = Date.now() + milliseconds;
  }
}

async function serve(engine: GtpEngine): Promise<void> {
  const lines = inputLines({});
  for (let coming = lines.next(), line = await coming; !line.done; line = await coming) {
    const words = typeof line.value === "string" ? wordsOf(line.value) : ["?"];
    const id = /^\d+$/.test(words[0] ?? "") ? words.shift() : "";
    const [name, ...args] = words;
    if (name === "quit" && args.length === 0) {
      print(`=${id} \n`);
      await lines.return(undefined);
      return;
    }
    coming = lines.next();
    if (name === undefined && !id) continue;
    try {
      const answer = await engine.answer(name ?? "", args);
      // An empty line ends a response, so none may stand inside one.
      if (typeof answer === "string") print(`=${id} ${answer.replace(/\n(?=\n)/g, "\n ")}\n`);
      else {
        print(`=${id} `);
        // The response has begun, so it is too late for it to be a failure.
        await stream(answer, coming).catch((error: unknown) => warn(`The analysis stopped: ${failureText(error)}`));
        print("");
      }
    } catch (error) {
      print(`?${id} ${failureText(error)}\n`);
    }
  }
}

function run(options: Options): Promise<void> {
  const { rules, komi, memory, timeout: seconds = SECONDS, visits = VISITS } = options;
  const budget = (timeout?: number): Budget => budgetFor({ memory, timeout }, "long");
  const readFile = (path: string): Promise<string> => readRecord(path === "-" ? "./-" : path, {}, budget());
  return withKataGo(options, 1, (katago) =>
    serve(new GtpEngine({ rules, komi, seconds, budget, readFile, log: warn, helper: katago && { katago, visits } })),
  );
}

export function define(command: Command): void {
  withKomiOption(withKataGoOptions(command))
    .addOption(choice("--rules <name>", "the rules (default: a loaded record's, else Japanese)", GO_RULES))
    .option("--timeout <seconds>", `the most time for one move (default: ${SECONDS})`, positiveNumber)
    .option("--memory <MB>", "the most memory for the searches", positiveNumber)
    .action(run);
}
