import { decode } from "../base/decode.ts";
import { InputError } from "../base/errors.ts";
import { splitLines } from "../base/text.ts";
import { dialectOfFile } from "../language/syntax/tree.ts";
import { rulesetsAmong } from "../short/exported.ts";
import type { Ruleset } from "../short/ruleset.ts";
import { digest } from "./protocol.ts";

/** A user's ruleset module. Runs know it by its digest, so that each machine may keep it where it likes. */
export interface ModuleFile {
  readonly url: string;
  readonly digest: string;
}

/** Line ends and a byte-order mark, which change on the way between systems, do not change the digest. */
export function moduleFile(path: string, bytes: Uint8Array): ModuleFile {
  const url = process.getBuiltinModule("node:url").pathToFileURL(path).href;
  return { url, digest: digest(splitLines(Buffer.from(bytes).toString()).join("\n").trimEnd()) };
}

/** The rulesets of the modules with these digests. The command has loaded the same modules without error. */
export async function loadModules(files: readonly ModuleFile[], digests: readonly string[]): Promise<Ruleset[]> {
  const { checkedRuleset } = await import("../short/checked.ts");
  const rulesets: Ruleset[] = [];
  for (const wanted of digests) {
    const { url } = files.find((file) => file.digest === wanted) as ModuleFile;
    const location = new URL(url);
    // A thread can start days after the command did.
    const bytes = process.getBuiltinModule("node:fs").readFileSync(location);
    if (moduleFile(url, bytes).digest !== wanted) {
      throw new InputError("this ruleset file was changed while it was in use", { file: location.pathname });
    }
    const dialect = dialectOfFile(url);
    if (dialect) {
      const { rulesetsInScript } = await import("../language/script-rulesets.ts");
      rulesets.push(...rulesetsInScript((await decode(bytes)).text(), { dialect }));
    } else rulesets.push(...rulesetsAmong(Object.values(await import(url))).map((ruleset) => checkedRuleset(ruleset)));
  }
  return rulesets;
}
