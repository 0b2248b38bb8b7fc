import type { Job } from "bullmq";
import { InputError } from "../base/errors.ts";
import { VERSION } from "../base/version.ts";
import type { ModuleFile } from "./modules.ts";
import { failureOf, type ShardOutcome } from "./protocol.ts";
import {
  briefly,
  EXPIRY_SECONDS,
  isRefusal,
  type JobData,
  type Posting,
  PREFIX,
  QUEUE,
  type Reply,
  repliesKey,
  runKey,
  type Server,
} from "./server.ts";
import type { Threads } from "./threads.ts";

export interface Service {
  readonly server: Server;
  readonly threads: Threads;
  readonly files: readonly ModuleFile[];
  /** How long a shard stays with a worker that has fallen silent. */
  readonly leaseSeconds: number;
  /** Ends the service. Unfinished shards go back to the queue. */
  readonly signal: AbortSignal;
}

const WATCH_MILLISECONDS = 2000;
/** The same for every worker: BullMQ lets whoever checks for lapsed leases bar all the others for so long. */
const STALL_CHECK_MILLISECONDS = 500;
/** A restarted server lacks a run until its coordinator posts it again, so one miss proves nothing. */
const MISSES = 3;

function objection({ version, modules }: Posting, files: readonly ModuleFile[]): string | undefined {
  if (version !== VERSION) return `the run is from cgtlab ${version}, and the worker is cgtlab ${VERSION}`;
  if (modules.every((wanted) => files.some((file) => file.digest === wanted))) return undefined;
  return "the run uses a ruleset file that the worker lacks; give the worker the same file with --ruleset, and the same imports";
}

/** The shard's outcome, or undefined if its run or this service ended first. */
async function compute(
  service: Service,
  posting: Posting,
  { run, index, spec = posting.spec }: JobData,
): Promise<ShardOutcome | undefined> {
  const abandon = new AbortController();
  const signal = AbortSignal.any([abandon.signal, service.signal]);
  let misses = 0;
  const watch = setInterval(async () => {
    const { redis } = service.server;
    const alive = redis.status !== "ready" || (await redis.exists(runKey(run)).catch(() => 1));
    misses = alive ? 0 : misses + 1;
    if (misses >= MISSES) abandon.abort();
  }, WATCH_MILLISECONDS);
  try {
    return await service.threads.run({ ...posting, spec }, index, signal);
  } catch (error) {
    return signal.aborted ? undefined : { failure: failureOf(error) };
  } finally {
    clearInterval(watch);
  }
}

/**
 * Runs shards from the queue until told to stop, and returns how many it finished. It throws if it is unfit for a run.
 * A job that ends without a reply is simply offered again by its coordinator.
 */
export async function serve(service: Service): Promise<number> {
  const { server, threads, files, leaseSeconds } = service;
  const stopping = new AbortController();
  const signal = AbortSignal.any([stopping.signal, service.signal]);
  let refusal: string | undefined;
  let barred: Error | undefined;
  let finished = 0;

  async function reply(run: string, message: Reply): Promise<void> {
    const key = repliesKey(run);
    await server.redis.multi().rpush(key, JSON.stringify(message)).expire(key, EXPIRY_SECONDS).exec();
  }

  async function handle({ data }: Job<JobData>): Promise<void> {
    const text = await server.redis.get(runKey(data.run));
    if (text === null || signal.aborted) return;
    const posting: Posting = JSON.parse(text);
    const reason = objection(posting, files);
    if (reason) {
      refusal = reason;
      await reply(data.run, { refusal }).finally(() => stopping.abort());
      return;
    }
    const outcome = await compute({ ...service, signal }, posting, data);
    if (!outcome) return;
    await reply(data.run, { index: data.index, outcome });
    finished++;
  }

  const worker = new server.bullmq.Worker<JobData>(QUEUE, handle, {
    connection: server.redis,
    prefix: PREFIX,
    concurrency: threads.count,
    lockDuration: leaseSeconds * 1000,
    stalledInterval: STALL_CHECK_MILLISECONDS,
    skipVersionCheck: true,
    maxStalledCount: 1000,
    runRetryDelay: 1000,
    drainDelay: 1,
  });
  // Lost locks and connections are expected, and the connection reports its own state. A refusal would never end.
  worker.on("error", (error) => {
    if (!isRefusal(error)) return;
    barred ??= error;
    stopping.abort();
  });
  try {
    await worker.waitUntilReady().catch((error: unknown) => {
      throw server.error(error);
    });
    if (!signal.aborted) await new Promise((resolve) => signal.addEventListener("abort", resolve));
  } finally {
    await briefly(worker.close(server.redis.status !== "ready"));
  }
  if (barred) throw server.error(barred);
  if (refusal) throw new InputError(`this worker is refused: ${refusal}`);
  return finished;
}
