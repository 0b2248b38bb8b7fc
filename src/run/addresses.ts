// The limit on a process's addresses that `ulimit -v` sets, as clusters do. Only Linux enforces it. Addresses that are
// reserved count, used or not, and when V8 finds none for its heap it aborts.

const MEGABYTE = 2 ** 20;
/** What a worker thread reserves for its code, its stack and a first heap, in megabytes. */
const THREAD_ADDRESSES = 96;

/** A figure from one of Linux's files about this process. */
function figure(file: string, pattern: RegExp): number | undefined {
  if (process.platform !== "linux") return undefined;
  try {
    const found = pattern.exec(process.getBuiltinModule("node:fs").readFileSync(`/proc/self/${file}`, "utf8"));
    return found ? Number(found[1]) : undefined;
  } catch {
    return undefined;
  }
}

let limit: number | undefined;

/** In megabytes; Infinity if there is none. */
export function addressLimit(): number {
  limit ??= (figure("limits", /Max address space +(\d+)/) ?? Infinity) / MEGABYTE;
  return limit;
}

/** In megabytes. */
export function freeAddresses(): number {
  return addressLimit() === Infinity ? Infinity : addressLimit() - (figure("status", /VmSize:\s*(\d+)/) ?? 0) / 1024;
}

/** How many more worker threads there are addresses for. */
export function mostThreads(): number {
  return Math.max(0, Math.floor(freeAddresses() / THREAD_ADDRESSES));
}

/** The resource limits that keep a worker thread from reserving half a gigabyte for its compiled code. */
export function threadAddresses(): { codeRangeSizeMb?: number } {
  return addressLimit() === Infinity ? {} : { codeRangeSizeMb: 32 };
}
