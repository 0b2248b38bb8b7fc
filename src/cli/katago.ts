import { InputError } from "../base/errors.ts";
import type { KataGo } from "../go/katago/opinion.ts";
import type { KataGoFiles } from "../run/katago-files.ts";
import type { Command } from "./commander.ts";
import { type CommonOptions, integerIn } from "./options.ts";
import { note, warn } from "./output.ts";
import { isRemembered, REMEDY, recall } from "./remembered-katago.ts";

export interface KataGoOptions extends CommonOptions {
  /** False for `--no-katago`. */
  readonly katago?: string | false;
  readonly model?: string;
  readonly config?: string;
  readonly visits?: number;
  /** Whether the remembered KataGo supplies what the flags leave out. `withKataGoOptions` sets it. */
  readonly remembered?: boolean;
}

/** In seconds: how long it may be silent where there is no time limit, and beyond one. */
const PATIENCE = 120;
const GRACE = 5;

/** Lizzie shows its console when a line starts with this first word. */
const TUNING = "Tuning KataGo for this graphics card. That can take some minutes, and is kept for the next start.";

export function withKataGoOptions(command: Command): Command {
  return command
    .option("--katago <program>", "let KataGo help with the estimates (default: the one that cgtlab katago remembers)")
    .option("--no-katago", "do without the remembered KataGo")
    .option("--model <file>", "KataGo's network")
    .option("--config <file>", "your own config for KataGo, whether for GTP or for analysis")
    .option("--visits <n>", "KataGo's visits to a position", integerIn(2))
    .hook("preAction", () => {
      const options = command.opts();
      const { katago, model } = options;
      const flag = ["model", "config", "visits"].find((name) => options[name] !== undefined);
      if (katago === false) {
        if (flag) command.error(`error: --${flag} has no use with --no-katago`);
      } else if (katago === undefined || model === undefined) {
        if (isRemembered()) command.setOptionValue("remembered", true);
        else if (katago !== model) command.error("error: --katago and --model go together");
        else if (flag) command.error(`error: --${flag} needs --katago and --model, or a KataGo that is remembered`);
      }
    });
}

/** The files that the options come to, by their absolute paths. */
export async function filesFor(options: KataGoOptions): Promise<KataGoFiles | undefined> {
  const stored = options.remembered ? recall() : undefined;
  const { katago: program = stored?.program, model = stored?.model, config = stored?.config } = options;
  if (typeof program !== "string" || model === undefined) return undefined;
  const { located } = await import("../run/katago-files.ts");
  try {
    return located({ program, model, config });
  } catch (error) {
    throw stored && error instanceof InputError ? new InputError(`${error.message}; ${REMEDY}`) : error;
  }
}

/**
 * Runs `work` with the KataGo that the options name or that is remembered, if there is one, and ends that afterwards.
 * If `work` fails because a remembered one refuses the position, it is run again without.
 */
export async function withKataGo<T>(
  options: KataGoOptions,
  threads: number,
  work: (katago: KataGo | undefined) => Promise<T>,
): Promise<T> {
  const files = await filesFor(options);
  if (!files) return work(undefined);
  const { KataGoFailure, KataGoProcess, KataGoRefusal } = await import("../run/katago.ts");
  const patience = options.timeout ? options.timeout + GRACE : PATIENCE;
  const katago = new KataGoProcess({ ...files, threads, patience, onTuning: () => warn(TUNING) });
  try {
    return await work(katago);
  } catch (error) {
    if (!options.remembered) throw error;
    if (error instanceof KataGoFailure) throw new InputError(`${error.message}; ${REMEDY}`);
    if (!(error instanceof KataGoRefusal)) throw error;
    note(`${error.message}; going on without KataGo`);
  } finally {
    katago.close();
  }
  return work(undefined);
}
