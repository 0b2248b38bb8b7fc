import { dialectOfFile } from "../language/syntax/tree.ts";
import { type ModuleFile, moduleFile } from "../run/modules.ts";
import { readBytes } from "./input.ts";

export const MOST_JOBS = 1024;

/** Node loads a module once, so a later edit must not give the old code a new digest. */
const known = new Map<string, ModuleFile>();

export function moduleFiles(paths: readonly string[] = []): ModuleFile[] {
  return paths.map((path) => {
    const file = (dialectOfFile(path) ? undefined : known.get(path)) ?? moduleFile(path, readBytes(path));
    known.set(path, file);
    return file;
  });
}
