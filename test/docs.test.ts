// Runs the examples in the README and docs/. A console block's `$` lines must print the lines that follow them, where
// a line of `…` stands for any lines. A js block must print what its `console.log(…); // …` comments say.
import { exec } from "node:child_process";
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { BIN, ROOT, scratch } from "./support/cli.ts";

const pages = ["README.md", "CHANGELOG.md", ...readdirSync(join(ROOT, "docs")).map((name) => `docs/${name}`)]
  .filter((path) => path.endsWith(".md"))
  .map((path) => [path, readFileSync(join(ROOT, path), "utf8")]);

function blocks(text, language) {
  return [...text.matchAll(new RegExp(`^\`\`\`${language}\\n([^]*?)^\`\`\`$`, "gm"))].map((found) => found[1]);
}

/** A folder like a user's, with the package installed and the examples at hand. */
function workspace() {
  const folder = dirname(scratch("unused"));
  cpSync(join(ROOT, "examples"), join(folder, "examples"), { recursive: true });
  mkdirSync(join(folder, "node_modules/.bin"), { recursive: true });
  symlinkSync(ROOT, join(folder, "node_modules/cgtlab"));
  symlinkSync(BIN, join(folder, "node_modules/.bin/cgtlab"));
  return folder;
}

function output(command, cwd) {
  const env = { ...process.env, PATH: `${cwd}/node_modules/.bin:${dirname(process.execPath)}:${process.env.PATH}` };
  return new Promise((resolve) => {
    exec(`(${command}\n) 2>&1 </dev/null`, { cwd, env, maxBuffer: 1 << 26 }, (_, stdout) => resolve(stdout));
  });
}

/** `actual`, with whatever the gaps in `expected` stand for replaced by those gaps. */
function abridged(actual, expected) {
  const literal = (line) => `${line.trimEnd().replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")} *\\n`;
  const lines = expected === "" ? [] : expected.trimEnd().split("\n");
  const pattern = lines.map((line) => (line.trim() === "…" ? "(?:.*\\n)*?" : literal(line))).join("");
  return new RegExp(`^${pattern}\\s*$`).test(actual) ? expected : actual;
}

test.each(pages)("the examples in %s give what it says", async (path, text) => {
  const folder = workspace();
  for (const block of blocks(text, "console")) {
    for (const step of block.split(/^\$ /m).slice(1)) {
      const [, command, expected] = /^((?:.*\\\n)*.*)\n([\s\S]*)$/.exec(step);
      expect.soft(abridged(await output(command, folder), expected), command).toBe(expected);
    }
  }
  for (const block of blocks(text, "js")) {
    writeFileSync(join(folder, "example.mjs"), block);
    const expected = [...block.matchAll(/console\.log\(.*\); \/\/ (.*)$/gm)].map((found) => `${found[1]}\n`).join("");
    expect.soft(await output("node example.mjs", folder), block).toBe(expected);
  }
  const prose = text.replace(/^```[\s\S]*?^```$|`[^`\n]*`/gm, "");
  const links = [...prose.matchAll(/\]\((?!https?:)([^)#]+)/g)].map((found) => found[1]);
  expect(links.filter((link) => !existsSync(join(ROOT, dirname(path), link)))).toEqual([]);
});
