// Writing files, and telling whether two names are one file.

import { fileError, InputError } from "../base/errors.ts";
import { sourceName } from "./input.ts";
import { write } from "./streams.ts";

// An import of node:fs would also load its streams and promises, and slow every start.
const fs = process.getBuiltinModule("node:fs");

/** The files that this command reads or has written, by identity, with the name under which it knows each. */
const claimed = new Map<string, string>();

/** The same for all the names of a regular file, whatever their letter case or links; 0 is standard input. */
function identityOf(file: string | 0): string | undefined {
  try {
    const stats = file === 0 ? fs.fstatSync(0, { bigint: true }) : fs.statSync(file, { bigint: true });
    if (!stats.isFile()) return undefined;
    // Some network file systems number no file.
    return stats.ino === 0n && file !== 0 ? fs.realpathSync.native(file) : `${stats.dev} ${stats.ino}`;
  } catch {
    return undefined;
  }
}

/** Keeps `writeFile` from replacing this file under another name. */
export function claim(path: string): void {
  const identity = identityOf(path === "-" ? 0 : path);
  if (identity) claimed.set(identity, path);
}

/** Replaces a file in one step, so that a failed write leaves the old one whole. `-` is standard output. */
export function writeFile(path: string, content: string | Buffer, { replacesInput = false } = {}): void {
  if (path === "-") {
    write(process.stdout, content);
    return;
  }
  const identity = identityOf(path) ?? "";
  const other = claimed.get(identity);
  if (other !== undefined && !replacesInput) {
    throw new InputError(`cannot write ${path}: it is ${sourceName(other)}, which this command reads or has written`);
  }
  claimed.delete(identity);
  try {
    // Renaming over a link, a pipe or a device would replace it rather than write to it.
    if (fs.lstatSync(path, { throwIfNoEntry: false })?.isFile() === false) fs.writeFileSync(path, content);
    else {
      const load = process.getBuiltinModule("node:module").createRequire(import.meta.url);
      (load("write-file-atomic") as typeof import("write-file-atomic")).sync(path, content);
    }
  } catch (error) {
    throw fileError("write", path, error);
  }
  claim(path);
}

/** Throws what writing the file later would, as far as that can be told now. */
export function checkWritable(path: string): void {
  try {
    const stats = fs.statSync(path, { throwIfNoEntry: false });
    if (stats?.isDirectory()) throw Object.assign(new Error(), { code: "EISDIR" });
    const replaced = !stats || fs.lstatSync(path).isFile();
    fs.accessSync(replaced ? process.getBuiltinModule("node:path").dirname(path) : path, fs.constants.W_OK);
  } catch (error) {
    throw fileError("write", path, error);
  }
}

/** Whether a file, and no folder or device, has this name. Any text may be asked about. */
export function isFile(path: string): boolean {
  return identityOf(path) !== undefined;
}

/** Whether writing to `path` would replace the file `other`, which need not exist yet; `-` is standard input. */
export function sameFile(path: string, other: string): boolean {
  if (isFile(path)) return identityOf(path) === identityOf(other === "-" ? 0 : other);
  const { resolve } = process.getBuiltinModule("node:path");
  return !fs.existsSync(path) && resolve(path) === resolve(other);
}

/** `figure.svg` for the first result of a batch, then `figure-2.svg` and so on. */
export function numberedPath(path: string, index: number): string {
  return index === 0 || path === "-" ? path : path.replace(/(\.[^./\\]*)?$/, `-${index + 1}$1`);
}
