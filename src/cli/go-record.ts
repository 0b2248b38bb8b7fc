import type { Budget } from "../base/budget.ts";
import { recordDecoding } from "../go/read/decoding.ts";
import type { Command } from "./commander.ts";
import { type InputOptions, readText, withEncodingOption } from "./input.ts";
import { integerIn } from "./options.ts";

/** Adds the options that say how a Go file is read, and which line of it. */
export function withRecordOptions(command: Command): Command {
  return withEncodingOption(command)
    .option("--game <n>", "which game of a collection", integerIn(1))
    .option("--variation <list>", "the branch to take at each fork, such as 2,1", (text) =>
      text.split(",").map(integerIn(1)),
    );
}

export function readRecord(file: string, options: InputOptions, budget: Budget): Promise<string> {
  return readText(file, options, budget, (bytes) => recordDecoding(bytes, options.encoding));
}
