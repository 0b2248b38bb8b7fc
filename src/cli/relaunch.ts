// Node reserves 10 GB of addresses around each WebAssembly memory, so that it need not check bounds. Under `ulimit -v`
// they cannot be had. The flag that checks bounds instead is slower, and counts only when Node starts.

import { addressLimit } from "../run/addresses.ts";

const FLAG = "--disable-wasm-trap-handler";
/** As `EXIT.limit`, whose module the launcher does not load. */
const LIMIT_REACHED = 3;

export function needsRelaunch(): boolean {
  return addressLimit() < Infinity && !process.execArgv.includes(FLAG);
}

/** Runs the same command in a Node with that flag, passes signals on to it, and ends as it does. */
export function relaunch(): void {
  const { spawn } = process.getBuiltinModule("node:child_process");
  const { isatty } = process.getBuiltinModule("node:tty");
  // The C library would reserve 64 MB for each thread.
  const env = { MALLOC_ARENA_MAX: "2", ...process.env };
  const child = spawn(process.execPath, [...process.execArgv, FLAG, ...process.argv.slice(1)], {
    stdio: "inherit",
    env,
  });
  const pass = (signal: NodeJS.Signals): void => {
    // Ctrl-C at a terminal has reached both.
    if (signal !== "SIGINT" || !isatty(0)) child.kill(signal);
  };
  const signals = ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"] as const;
  for (const signal of signals) process.on(signal, pass);
  child.on("error", (error) => stopAtLimit(`cannot start Node again (${error.message})`));
  child.on("exit", (code, signal) => {
    for (const each of signals) process.off(each, pass);
    // So V8 ends when it finds no addresses.
    if (signal === "SIGABRT" || signal === "SIGTRAP") stopAtLimit("ran out of memory");
    else if (signal) process.kill(process.pid, signal);
    process.exitCode ??= code ?? 1;
  });
}

function stopAtLimit(reason: string): void {
  const message = `${reason} under the limit of ${Math.floor(addressLimit())} MB that ulimit -v sets`;
  if (process.argv.includes("--json")) console.log(JSON.stringify({ error: { message, limit: "memory" } }));
  else console.error(`error: ${message}`);
  process.exitCode = LIMIT_REACHED;
}
