// What running scripts hold. Code counts the bytes that it is about to allocate. When they could fill the budget, the
// process is measured or, if the budget cannot do that, whatever can still be reached from `held`.

import { Meter } from "../../base/meter.ts";
import { Engine } from "../../short/engine.ts";
import { survey, TextTally } from "./survey.ts";

/** Less than this is only added up. */
const BATCH_BYTES = 2 ** 16;
const BYTES_PER_TICK = 64;
const BYTES_PER_PROCESS_CHECK = 2 ** 22;
/** The share of the limit that may be allocated between two surveys however little room is left, since each is slow. */
const SLACK = 1 / 4;

/**
 * A stack of what JavaScript's own stack keeps alive: the running sessions, the frames of their calls, and each value
 * that waits while more of a script runs. Whatever catches an error and goes on must `release` what that left behind.
 */
export const held: unknown[] = [];

export function release(height: number): void {
  while (held.length > height) held.pop();
}

export function holding<T>(value: unknown, work: () => T): T {
  const height = held.push(value) - 1;
  try {
    return work();
  } finally {
    release(height);
  }
}

/** It belongs to an engine and not to a budget, since variables outlast the budget of the text that set them. */
class Account {
  /** The bytes that the last survey found, and those that have been allocated since. */
  found = 0;
  made = 0;
  /** The bytes that joined texts will take when they are first read. */
  deferred = 0;
  texts = new TextTally();
}

const accounts = new WeakMap<Engine, Account>();
let batch = 0;

export function accountOf(engine: Engine): Account {
  let account = accounts.get(engine);
  if (!account) {
    account = new Account();
    accounts.set(engine, account);
  }
  return account;
}

/** Counts a few bytes, or bytes that are already taken. The next `allocate` answers for them. */
export function allocated(bytes: number): void {
  batch += bytes;
}

/** Call before `bytes` are allocated. It counts the time for that too, and throws a LimitError if either is lacking. */
export function allocate(bytes: number, engine: Engine): void {
  batch += bytes;
  if (batch > BATCH_BYTES) settle(bytes, engine);
}

/** One pass of a loop, or one call. */
export function step(engine: Engine): void {
  engine.budget.tick();
  if (batch > BATCH_BYTES) settle(0, engine);
}

/** An engine and its tables answer to its meter. */
const isCharged = (object: object): boolean =>
  object instanceof Engine || object instanceof Meter || "meter" in object || "kernel" in object;

function settle(bytes: number, engine: Engine): void {
  const { budget } = engine;
  const account = accountOf(engine);
  const made = batch;
  batch = 0;
  account.made += made;
  budget.tick(Math.floor(Math.min(made, 2 ** 29) / BYTES_PER_TICK));
  if (budget.measuresProcess) {
    if (account.made < BYTES_PER_PROCESS_CHECK) return;
    budget.reserve(bytes < 2 ** 20 ? 0 : bytes, engine.bytes);
    // Under a later budget that cannot measure the process, a survey is due.
    account.found = Infinity;
    account.made = 0;
    return;
  }
  const room = budget.roomForObjects(engine.bytes);
  if (account.made <= Math.max(room - account.found, SLACK * room)) return;
  const { bytes: found, texts } = survey(held, account.texts, isCharged, room - bytes, budget);
  budget.reserveObjects(found + bytes, engine.bytes);
  Object.assign(account, { found, texts, made: bytes, deferred: 0 });
}
