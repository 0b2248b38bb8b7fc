// Runs the user's KataGo as an analysis engine. However this process ends, that one ends with it.
import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileError, InputError } from "../base/errors.ts";
import { quote } from "../base/text.ts";
import type { KataGo, KataGoReply } from "../go/katago/opinion.ts";
import { overridesFor } from "./katago-config.ts";
import type { KataGoFiles } from "./katago-files.ts";

export interface KataGoSettings extends KataGoFiles {
  /** How many positions it searches at once. */
  readonly threads: number;
  /** How long it may be silent while a question waits, in seconds. */
  readonly patience: number;
  /** Called once, if it starts to tune itself for a graphics card. */
  onTuning(): void;
}

/** KataGo would not take one query, such as a board that is too large for it. It still takes others. */
export class KataGoRefusal extends InputError {}

/** KataGo has ended or was stopped, and takes no more queries. */
export class KataGoFailure extends InputError {}

interface Reply extends Partial<KataGoReply> {
  readonly id?: string;
  readonly error?: string;
  /** The part of the query that an error is about. */
  readonly field?: string;
  readonly warning?: string;
}

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** In seconds, the least patience until its first reply. It is silent while it loads a network, and TensorRT while it tunes. */
const LEAST_PATIENCE = { mute: 0, loading: 30, tuning: 1800, ready: 0 };
/** What the OpenCL and TensorRT builds say when they start to tune. */
const TUNING = /Performing autotuning|^Tuning |Creating new (timing|plan) cache/;

export class KataGoProcess implements KataGo {
  private readonly child: ChildProcessWithoutNullStreams;
  private readonly folder: string;
  private readonly waiting = new Map<string, { resolve(reply: KataGoReply): void; reject(error: Error): void }>();
  private asked = 0;
  private stage: keyof typeof LEAST_PATIENCE = "mute";
  private lastWords = "";
  private failure: KataGoFailure | undefined;
  private timer: NodeJS.Timeout | undefined;

  constructor(private readonly settings: KataGoSettings) {
    const { program, model, threads } = settings;
    const overrides = overridesFor(settings.config ? readFileSync(settings.config, "utf8") : "", threads);
    // KataGo insists on a config file, even an empty one.
    this.folder = mkdtempSync(join(tmpdir(), "cgtlab-katago-"));
    const empty = join(this.folder, "analysis.cfg");
    writeFileSync(empty, "");
    const files = ["-config", settings.config ?? empty, "-model", model];
    // In a group of its own, so that a script that wraps it is ended together with it.
    this.child = spawn(program, ["analysis", ...files, "-override-config", overrides, "-quit-without-waiting"], {
      detached: process.platform !== "win32",
    });
    process.on("exit", this.close);
    for (const signal of SIGNALS) process.on(signal, this.interrupt);
    this.child.on("error", (error) => this.fail(fileError("run KataGo as", program, error).message));
    this.child.on("close", (code, signal) => {
      const how = signal ? `was killed by ${signal}` : `ended with exit code ${code}`;
      this.fail(`KataGo ${how}${this.lastWords && `, after saying ${quote(this.lastWords, 300)}`}`);
    });
    // Its end is reported above, with the cause.
    this.child.stdin.on("error", () => {});
    createInterface({ input: this.child.stderr }).on("line", (line) => this.overhear(line));
    this.child.stderr.on("data", () => this.watch());
    createInterface({ input: this.child.stdout }).on("line", (line) => this.receive(line));
  }

  ask(query: Record<string, unknown>): Promise<KataGoReply> {
    if (this.failure) return Promise.reject(this.failure);
    const id = `${this.asked++}`;
    this.child.stdin.write(`${JSON.stringify({ ...query, id })}\n`);
    return new Promise((resolve, reject) => {
      this.waiting.set(id, { resolve, reject });
      if (this.waiting.size === 1) this.watch();
    });
  }

  readonly close = (): void => {
    if (!process.listeners("exit").includes(this.close)) return;
    process.off("exit", this.close);
    for (const signal of SIGNALS) process.off(signal, this.interrupt);
    clearTimeout(this.timer);
    const { pid } = this.child;
    try {
      if (pid) process.kill(process.platform === "win32" ? pid : -pid, "SIGKILL");
    } catch {
      // It has ended already.
    }
    rmSync(this.folder, { recursive: true, force: true });
  };

  private readonly interrupt = (signal: NodeJS.Signals): void => {
    this.close();
    process.kill(process.pid, signal);
  };

  private overhear(line: string): void {
    this.lastWords = line.trim() || this.lastWords;
    if (this.stage === "mute") this.stage = "loading";
    if (this.stage === "loading" && TUNING.test(line)) {
      this.stage = "tuning";
      this.settings.onTuning();
    }
  }

  /** Starts the wait afresh, at any sign of life. */
  private watch(): void {
    clearTimeout(this.timer);
    if (this.waiting.size === 0) return;
    const patience = Math.max(this.settings.patience, LEAST_PATIENCE[this.stage]);
    const silent = `KataGo gave no answer in ${patience} s, and was stopped; if it is only slow, raise --timeout`;
    this.timer = setTimeout(() => this.fail(silent), 1000 * patience);
  }

  private receive(line: string): void {
    if (this.failure || line.trim() === "") return;
    let reply: Reply | undefined;
    try {
      reply = JSON.parse(line);
    } catch {
      // Reported below, as no reply.
    }
    if (reply?.warning !== undefined) return;
    const id = reply?.id ?? "";
    const asker = this.waiting.get(id);
    const refusal =
      reply?.error && `KataGo refused the position: ${reply.error}${reply.field ? ` (${reply.field})` : ""}`;
    if (!asker || !(refusal || (reply?.rootInfo && reply.moveInfos))) {
      const { program } = this.settings;
      this.fail(refusal ?? `${program} does not answer as KataGo's analysis engine does: it said ${quote(line)}`);
      return;
    }
    this.stage = "ready";
    this.waiting.delete(id);
    this.watch();
    if (refusal) asker.reject(new KataGoRefusal(refusal));
    else asker.resolve(reply as KataGoReply);
  }

  private fail(message: string): void {
    this.failure ??= new KataGoFailure(message);
    this.close();
    for (const { reject } of this.waiting.values()) reject(this.failure);
    this.waiting.clear();
  }
}
