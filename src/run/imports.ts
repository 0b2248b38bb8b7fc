// Which of the user's files a JavaScript module loads. Node keeps no record of who imported what, so another Node loads
// the module alone and lists what it compiled. Its own resolver thus decides, whatever way a name is written.

import { InputError } from "../base/errors.ts";

const fs = process.getBuiltinModule("node:fs");
const path = process.getBuiltinModule("node:path");

/** Given a module's URL, writes to descriptor 3 every script that it loads. JSON is only in the CommonJS cache. */
const PROBE = `
  import { writeFileSync } from "node:fs";
  import { Session } from "node:inspector";
  import { createRequire } from "node:module";
  import { fileURLToPath } from "node:url";
  const [url] = process.argv.splice(1);
  const names = [];
  const session = new Session();
  session.connect();
  session.on("Debugger.scriptParsed", ({ params }) => names.push(params.embedderName ?? params.url));
  session.post("Debugger.enable");
  await import(url);
  session.disconnect();
  const files = names.map((name) => (name.startsWith("file:") ? fileURLToPath(name) : name));
  writeFileSync(3, JSON.stringify([...files, ...Object.keys(createRequire(url).cache)]));
  process.exit();
`;

const IMPORT_OF_OURS = /\bimport[\s\w$,{}*]+from\s*["'](cgtlab|node:(?!module))[\w/]*["']/g;
const MAY_LOAD = /\bimport\b|require\b|\bfrom\s*["']/i;
const COMMENT = /^\s*\/\*[\s\S]*?\*\/|(?<=^|[\s;])\/\/.*/gm;
const NAMED_MODULE = /\b(?:require\s*\(|import\s*\(|^\s*import|(?<=[\s}*])from)\s*["'`]([^"'`\n]+)["'`]/gm;

function loadedBy(file: string): string[] {
  const url = process.getBuiltinModule("node:url").pathToFileURL(file).href;
  const { output, error, stderr } = process
    .getBuiltinModule("node:child_process")
    .spawnSync(process.execPath, [...process.execArgv, "--input-type=module", "--eval", PROBE, url], {
      stdio: ["ignore", "ignore", "pipe", "pipe"],
      encoding: "utf8",
      maxBuffer: Infinity,
    });
  if (output?.[3]) return JSON.parse(output[3]);
  const reason = error?.message ?? /^\w*Error\b.*/m.exec(stderr)?.[0] ?? "it ended the process";
  throw new InputError(`cannot load this module a second time, to list what it imports: ${reason}`, { file });
}

/** What a file's text asks for by name, which it may load only once a move is wanted. */
function namedIn(file: string): string[] {
  if (/\.(json|node)$/.test(file)) return [];
  const { resolve } = process.getBuiltinModule("node:module").createRequire(file);
  return [...fs.readFileSync(file, "utf8").replace(COMMENT, "").matchAll(NAMED_MODULE)].flatMap(([, name]) => {
    try {
      return resolve(name);
    } catch {
      return [];
    }
  });
}

/** The installed package that a file is part of, if any. */
function packageOf(file: string): string | undefined {
  return /^.*[\\/]node_modules[\\/](@[^\\/]+[\\/])?[^\\/]+/.exec(file)?.[0];
}

/** The real paths of the other files that a module loads, but for those of Node, of cgtlab and of installed packages. */
export function userImports(module: string, source: string): string[] {
  if (!MAY_LOAD.test(source.replace(IMPORT_OF_OURS, ""))) return [];
  const root = fs.realpathSync(module);
  const isUsers = (file: string): boolean =>
    path.isAbsolute(file) &&
    [undefined, packageOf(root)].includes(packageOf(file)) &&
    fs.existsSync(file) &&
    // A linked cgtlab lies outside node_modules.
    !fs.existsSync(path.join(file, "../cgtlab.cjs"));
  const found = new Set([root, ...loadedBy(module).filter(isUsers)]);
  for (const file of found) for (const named of namedIn(file).filter(isUsers)) found.add(named);
  return [...found].slice(1);
}
