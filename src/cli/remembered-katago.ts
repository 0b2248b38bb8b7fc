// The file in which `cgtlab katago` keeps the user's program, network and config.
import { fileError, InputError } from "../base/errors.ts";
import type { KataGoFiles } from "../run/katago-files.ts";
import { writeFile } from "./files.ts";

const fs = process.getBuiltinModule("node:fs");

const FORMAT = "cgtlab katago";
const VERSION = 1;

export const REMEDY =
  '"cgtlab katago PROGRAM NETWORK" remembers another KataGo, and "cgtlab katago --forget" does without one';

/** `CGTLAB_KATAGO_FILE` names another file; set to nothing, it turns the remembering off. */
export function rememberedPath(): string {
  return process.env.CGTLAB_KATAGO_FILE ?? `${process.getBuiltinModule("node:os").homedir()}/.cgtlab_katago.json`;
}

export function isRemembered(): boolean {
  return fs.existsSync(rememberedPath());
}

export function recall(): KataGoFiles | undefined {
  if (!isRemembered()) return undefined;
  const file = rememberedPath();
  const refuse = (why: string): never => {
    throw new InputError(`${why}; ${REMEDY}`, { file });
  };
  let stored: Record<string, unknown> | null = null;
  try {
    // The decoder drops a byte order mark, which some editors add.
    stored = JSON.parse(new TextDecoder().decode(fs.readFileSync(file)));
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw fileError("read", file, error);
    refuse(`this is not JSON (${error.message})`);
  }
  const { format, version, program, model, config } = stored ?? {};
  if (format !== FORMAT || typeof version !== "number") return refuse("this is not a file of cgtlab katago");
  if (version !== VERSION) return refuse(`version ${version} of this file is from a newer cgtlab`);
  if (typeof program !== "string" || typeof model !== "string" || !(config === undefined || typeof config === "string"))
    return refuse("the program, the model and any config must each be a path in quotes");
  return { program, model, config };
}

export function remember({ program, model, config }: KataGoFiles): void {
  const stored = { format: FORMAT, version: VERSION, program, model, config };
  writeFile(rememberedPath(), `${JSON.stringify(stored, null, 2)}\n`);
}

export function forget(): void {
  try {
    if (isRemembered()) fs.rmSync(rememberedPath());
  } catch (error) {
    throw fileError("remove", rememberedPath(), error);
  }
}
