import { InputError } from "../../base/errors.ts";
import { type KataGoFiles, located } from "../../run/katago-files.ts";
import type { Command } from "../commander.ts";
import { checkWritable } from "../files.ts";
import { filesFor, withKataGo } from "../katago.ts";
import { emit } from "../output.ts";
import { forget, remember, rememberedPath } from "../remembered-katago.ts";

interface Options {
  readonly config?: string;
  readonly forget?: boolean;
  readonly json?: boolean;
}

/** The least that makes KataGo load its network, and tune itself if it must. */
const PROBE = { moves: [], rules: "japanese", komi: 6.5, boardXSize: 9, boardYSize: 9, maxVisits: 1 };

async function tryAndRemember(files: KataGoFiles): Promise<void> {
  if (rememberedPath() === "") throw new InputError("nothing can be remembered while CGTLAB_KATAGO_FILE is empty");
  checkWritable(rememberedPath());
  await withKataGo({ ...files, katago: files.program }, 1, async (katago) => katago?.ask(PROBE));
  remember(files);
}

function describe(files: KataGoFiles | undefined): string {
  if (!files) return 'No KataGo is remembered. To add one, run "cgtlab katago PROGRAM NETWORK".';
  return [
    "This KataGo helps go, review and gtp, unless you give them --no-katago.",
    `Program: ${files.program}`,
    `Network: ${files.model}`,
    ...(files.config ? [`Config:  ${files.config}`] : []),
    `Kept in: ${rememberedPath()}`,
  ].join("\n");
}

async function run(
  program: string | undefined,
  model: string | undefined,
  options: Options,
  command: Command,
): Promise<void> {
  const { config } = options;
  if (program !== undefined || config !== undefined) {
    if (options.forget) command.error("error: --forget takes no program, network or config");
    if (program === undefined || model === undefined) command.error("error: give both the program and its network");
    await tryAndRemember(located({ program, model, config }));
  } else if (options.forget) forget();
  const files = await filesFor({ remembered: true });
  emit(
    options,
    () => ({ remembered: files !== undefined, ...files }),
    () => describe(files),
  );
}

export function define(command: Command): void {
  command
    .argument("[program]", "KataGo itself, by its path or by its name on the PATH")
    .argument("[network]", "its network, such as a .bin.gz file")
    .option("--config <file>", "your own config for it, whether for GTP or for analysis")
    .option("--forget", "do without KataGo from now on")
    .option("--json", "print what is remembered as JSON")
    .addHelpText(
      "after",
      "\nThey are tried before they are remembered. With no arguments, it shows what is remembered.",
    )
    .action(run);
}
