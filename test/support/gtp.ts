import gtp from "@sabaki/gtp";
import { onTestFinished } from "vitest";
import { BIN, cgtlab } from "./cli.ts";

/** The responses to these lines, sent all at once. */
export const talk = (...lines) =>
  cgtlab(["gtp"], { input: `${lines.join("\n")}\n` })
    .stdout.split("\n\n")
    .slice(0, -1);

export const stones = (colour, points) => points.split(" ").map((point) => `play ${colour} ${point}`);

/** Sabaki's own controller, running us, and its tracker of the engine's state. */
export function connect(...flags) {
  const controller = new gtp.Controller(process.execPath, [BIN, "gtp", "--timeout", "0.2", ...flags]);
  const tracker = new gtp.ControllerStateTracker(controller);
  controller.start();
  onTestFinished(() => controller.kill());
  const send = (text, onLine) => controller.sendCommand(gtp.Command.fromString(text), onLine);
  /** The first line of an analysis, which is then stopped by another command. */
  const analyse = async (text, stop = "name") => {
    let stopped;
    const { content } = await send(text, ({ line }) => {
      if (line.startsWith("info")) stopped ??= send(stop);
    });
    await stopped;
    return content.trim().split("\n")[0];
  };
  return { send, analyse, tracker };
}
