import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const BIN = join(ROOT, "dist/cgtlab.cjs");

// A class, since the report of a failed match reads an object's own getters, and this one throws on plain text.
class Run {
  /** The output, read as one object a line. */
  get json() {
    return this.stdout
      .split("\n")
      .filter(Boolean)
      .map((line) => JSON.parse(line));
  }
}

/** Runs the built command. */
export function cgtlab(args, { input = "", cwd = ROOT } = {}) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [BIN, ...args], {
    input,
    cwd,
    encoding: "utf8",
    maxBuffer: 1 << 28,
  });
  return Object.assign(new Run(), { status, stdout, stderr });
}

/** A path in a folder that is removed after the running test; the file is written if `content` is given. */
export function scratch(name, content = undefined) {
  const folder = mkdtempSync(join(tmpdir(), "cgtlab-test-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  const path = join(folder, name);
  if (content !== undefined) writeFileSync(path, content);
  return path;
}
