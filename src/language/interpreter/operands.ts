// Operands, which are worked out in turn. One that waits while more of the script runs is held, so that its memory counts.

import type { Expression } from "../syntax/tree.ts";
import { held } from "../values/holdings.ts";
import type { Value } from "../values/value.ts";
import type { Compiler, Use } from "./compiler.ts";
import type { Code, Frame, Scope } from "./scope.ts";

/** More operands than this can fill the memory by themselves. */
const FEW = 4;

/** The code of each. They must all be run, in order. */
export function compileOperands(
  compiler: Compiler,
  nodes: readonly Expression[],
  scope: Scope,
  use?: Use | readonly Use[],
): Code[] {
  let last = nodes.length > FEW ? nodes.length - 1 : 0;
  const codes = nodes.map((node, i) => {
    const before = compiler.longRuns;
    const code = compiler.code(node, scope, typeof use === "object" ? use[i] : use);
    if (compiler.longRuns > before) last = Math.max(last, i);
    return code;
  });
  let waiting = 0;
  return codes.map((code, i): Code => {
    if (i < last && nodes[i].kind !== "number" && nodes[i].kind !== "string") {
      waiting++;
      return (frame) => {
        const value = code(frame);
        held.push(value);
        return value;
      };
    }
    if (i !== last || waiting === 0) return code;
    return (frame) => {
      const value = code(frame);
      for (let n = 0; n < waiting; n++) held.pop();
      return value;
    };
  });
}

export function runAll(codes: readonly Code[], frame: Frame): Value[] {
  const values = new Array<Value>(codes.length);
  for (let i = 0; i < codes.length; i++) values[i] = codes[i](frame);
  return values;
}
