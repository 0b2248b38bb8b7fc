import { Piscina } from "piscina";
import { LimitError } from "../base/errors.ts";
import { mostThreads, threadAddresses } from "./addresses.ts";
import type { CommonMemory } from "./common-memory.ts";
import type { ModuleFile } from "./modules.ts";
import type { Dispatch, Run, ShardOutcome } from "./protocol.ts";

/** What each thread is started with. */
export interface ThreadSettings {
  readonly files: readonly ModuleFile[];
  /** This thread's share of the memory. */
  readonly megabytes: number;
  readonly common: CommonMemory;
}

/** A heap's own limit lies above the thread's share: a budget lets a task drop its tables, and this limit kills it. */
function heapLimit(megabytes: number): number {
  return Math.ceil(1.25 * megabytes) + 32;
}

/** Worker threads that share a memory limit equally. */
export class Threads {
  private readonly pool: Piscina<{ run: Run; index: number }, ShardOutcome>;

  constructor(
    readonly count: number,
    private readonly megabytes: number,
    files: readonly ModuleFile[],
    common: CommonMemory,
  ) {
    const most = mostThreads();
    if (count > most) {
      throw new LimitError("size", `ulimit -v leaves room for ${most} threads, not ${count}; lower --jobs`);
    }
    const workerData: ThreadSettings = { files, common, megabytes: (megabytes - common.megabytes) / count };
    this.pool = new Piscina({
      filename: new URL("./shard-worker.js", import.meta.url).href,
      minThreads: count,
      maxThreads: count,
      workerData,
      recordTiming: false,
      resourceLimits: { maxOldGenerationSizeMb: heapLimit(workerData.megabytes), ...threadAddresses() },
    });
    // A thread that dies while idle is replaced; one that dies at work fails its shard.
    this.pool.on("error", () => {});
  }

  /** Aborting ends the shard's thread, and rejects. */
  async run(run: Run, index: number, signal: AbortSignal): Promise<ShardOutcome> {
    try {
      const outcome = await this.pool.run({ run, index }, { signal });
      const full = "failure" in outcome && outcome.failure.kind === "limit" && outcome.failure.limit === "memory";
      return full ? this.outOfMemory() : outcome;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === "ERR_WORKER_OUT_OF_MEMORY") return this.outOfMemory();
      throw error;
    }
  }

  dispatch(run: Run): Dispatch {
    const running = new Set<AbortController>();
    return {
      // One shard waits behind each that runs, so that no thread idles while its result is stored.
      capacity: 2 * this.count,
      hands: this.count,
      submit: (index, spec = run.spec) => {
        const controller = new AbortController();
        running.add(controller);
        return this.run({ ...run, spec }, index, controller.signal).finally(() => running.delete(controller));
      },
      async close() {
        // Waiting shards go first, or they would start on the threads that replace the aborted ones.
        for (const controller of [...running].reverse()) controller.abort();
      },
    };
  }

  close(): Promise<void> {
    return this.pool.destroy();
  }

  private outOfMemory(): ShardOutcome {
    const shared = this.count > 1 ? `, which ${this.count} threads share` : "";
    const message = `stopped at the memory limit of ${this.megabytes} MB${shared}`;
    return { failure: { kind: "limit", limit: "memory", message } };
  }
}
