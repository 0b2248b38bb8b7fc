// Finds the files that KataGo runs from.
import { accessSync, constants, existsSync, statSync } from "node:fs";
import { basename, delimiter, join, resolve } from "node:path";
import { fileError } from "../base/errors.ts";

export interface KataGoFiles {
  readonly program: string;
  readonly model: string;
  readonly config?: string;
}

/** A bare name is looked for on the PATH. Links are not followed, since an upgrade moves what they point to. */
function programPath(name: string): string {
  const folders = basename(name) === name ? (process.env.PATH ?? "").split(delimiter) : [""];
  const paths = folders.flatMap((folder) => [join(folder, name), join(folder, `${name}.exe`)]);
  return paths.find((path) => existsSync(path) && statSync(path).isFile()) ?? name;
}

function usable(verb: string, path: string, mode: number): string {
  try {
    if (statSync(path).isDirectory()) throw Object.assign(new Error(), { code: "EISDIR" });
    accessSync(path, mode);
    return resolve(path);
  } catch (error) {
    throw fileError(verb, path, error);
  }
}

/** The same files by their absolute paths. Throws an InputError for one that cannot be used. */
export function located({ program, model, config }: KataGoFiles): KataGoFiles {
  return {
    model: usable("read the network", model, constants.R_OK),
    config: config === undefined ? undefined : usable("read KataGo's config", config, constants.R_OK),
    program: usable("run KataGo as", programPath(program), constants.X_OK),
  };
}
