// Loopy values as text that reads back. A form that play returns to gets a label, and a move to itself is `pass`.

import { LimitError } from "../../base/errors.ts";
import { grouped, oneOf } from "../../base/text.ts";
import type { FormatOptions } from "../../short/game.ts";
import { MAX_NESTING, printGame, STYLES, SYMBOLS, type Symbols } from "../../short/print.ts";
import { birthday, compareForms } from "../../short/values/properties.ts";
import { asLoopyTiny, finiteStop, negateStopper, upsum } from "./arithmetic.ts";
import type { LoopyGame } from "./game.ts";
import { namedInfinitesimals } from "./names.ts";
import { type LoopyNode, other, SIDES, type Side } from "./node.ts";
import type { LoopyStore } from "./store.ts";

/** Short games first, the simplest of them first. The rest are in an order that depends on their forms alone. */
export function inPrintOrder(store: LoopyStore, nodes: readonly LoopyNode[]): LoopyNode[] {
  const shape = (node: LoopyNode, depth: number): string => {
    if (node.short >= 0) return `${node.high} ${node.low} ${birthday(store.kernel, node.short)}`;
    return depth === 0
      ? "~"
      : `~${node.options.map((side) => side.map((to) => shape(to, depth - 1)).sort()).join("|")}`;
  };
  const shapes = new Map(nodes.map((node) => [node, nodes.length > 1 ? shape(node, 3) : ""]));
  const order = (a: string, b: string): number => a.length - b.length || (a < b ? -1 : a > b ? 1 : 0);
  return nodes.toSorted((g, h) => {
    if (g.short >= 0 && h.short >= 0) return compareForms(store.kernel, g.short, h.short);
    return Number(g.short < 0) - Number(h.short < 0) || order(shapes.get(g) ?? "", shapes.get(h) ?? "");
  });
}

/** Text, and its longest run of bars if it still needs braces. */
type Written = readonly [text: string, bars: number];

class LoopyPrinter {
  private readonly symbols: Symbols;
  /** The forms that are being written, each with its label once it needs one. */
  private readonly open = new Map<LoopyNode, string>();
  private labels = 0;
  private depth = 0;

  constructor(
    private readonly store: LoopyStore,
    private readonly format: FormatOptions,
  ) {
    this.symbols = SYMBOLS[oneOf("style", format.style ?? "text", STYLES)];
  }

  /** `negated` writes the negative, which for a side that is no stopper has no node of its own. */
  whole(node: LoopyNode, negated = false): string {
    return this.braced(this.write(node, negated));
  }

  private braced([text, bars]: Written): string {
    return bars === 0 ? text : this.symbols.open + text + this.symbols.close;
  }

  private write(given: LoopyNode, negated: boolean): Written {
    const { store, format, open } = this;
    const { style = "text", maxLength = 1e7 } = format;
    const node = negated && given.stopper ? negateStopper(store, given) : given;
    store.budget.tick(8);
    if (node.short >= 0) return [printGame(store.kernel, node.short, style, maxLength), 0];
    if (open.has(node)) return [open.get(node) || (open.set(node, this.newLabel()).get(node) as string), 0];
    if (++this.depth > MAX_NESTING / 2) throw new LimitError("size", "the value is nested too deeply to print");
    const name = node.stopper ? this.name(node) : undefined;
    const written: Written = name === undefined ? this.form(node, negated && !node.stopper) : [name, 0];
    this.depth--;
    if (written[0].length > maxLength)
      throw new LimitError("size", `the value is longer than ${grouped(maxLength)} characters`);
    return written;
  }

  private newLabel(): string {
    const letters = "abcdefghjkmnpqrstuwxyz";
    const round = Math.floor(this.labels / letters.length);
    return letters[this.labels++ % letters.length] + (round || "");
  }

  private list(node: LoopyNode, side: Side, negated: boolean): Written {
    const items = inPrintOrder(this.store, node.options[side]).map(
      (option): Written => (option === node ? [this.symbols.name("pass"), 0] : this.write(option, negated)),
    );
    return items.length === 1 && items[0][1] < 4 ? items[0] : [items.map((item) => this.braced(item)).join(","), 0];
  }

  private form(node: LoopyNode, negated: boolean): Written {
    this.open.set(node, "");
    const [left, right] = SIDES.map((side) => this.list(node, negated ? other(side) : side, negated));
    const label = this.open.get(node);
    this.open.delete(node);
    const bars = Math.max(left[1], right[1]) + 1;
    const form: Written = [left[0] + this.symbols.bars(bars) + right[0], bars];
    return label ? [label + this.braced(form), 0] : form;
  }

  private name(node: LoopyNode): string | undefined {
    const { store, symbols } = this;
    const [left, right] = node.options;
    if (left.length === 0 || right.length === 0) return symbols.name(left.length === 0 ? "off" : "on");
    const number = node.high === node.low ? finiteStop(store, node, 0) : undefined;
    const prefix = number?.sign ? symbols.number(number) : "";
    if (number) {
      const excess = upsum(store, node, store.short(store.kernel.store.number(number.negate())));
      for (const [name, positive] of Object.entries(namedInfinitesimals(store))) {
        if (excess !== positive && excess !== negateStopper(store, positive)) continue;
        if (name === "over") return prefix + symbols.name(excess === positive ? "over" : "under");
        const star = name.endsWith("Star") ? symbols.star : "";
        return (
          prefix + symbols.arrows[excess === positive ? 0 : 2] + symbols.power("on", !name.startsWith("uponth")) + star
        );
      }
    }
    if (node.cyclic) return undefined;
    const tiny = asLoopyTiny(store, node);
    if (tiny) return `${prefix}${symbols.name(tiny.side === 0 ? "Tiny" : "Miny")}(${this.whole(tiny.size)})`;
    if (negateStopper(store, node) !== node) return undefined;
    const options = inPrintOrder(store, left).map((option) => this.whole(option));
    if (options.length > 1) return symbols.plusMinus + this.braced([options.join(","), 1]);
    return (
      symbols.plusMinus +
      (/^(on|over)$/.test(options[0]) || (options[0].startsWith(symbols.open) && left[0].short < 0)
        ? options[0]
        : `(${options[0]})`)
    );
  }
}

/** The graph of a side as a form, whether or not it is a stopper. */
export function printSide(store: LoopyStore, node: LoopyNode): string {
  return new LoopyPrinter(store, {}).whole(node);
}

export function printLoopy(game: LoopyGame, format: FormatOptions): string {
  const { store, upper, mirrored } = game;
  const side = (node: LoopyNode, negated: boolean): string => new LoopyPrinter(store, format).whole(node, negated);
  if (game.isStopper()) return side(upper, false);
  if (upper === store.on && mirrored === store.on) return SYMBOLS[format.style ?? "text"].name("dud");
  return `${side(upper, false)} ${format.style === "latex" ? "\\mathbin{\\&}" : "&"} ${side(mirrored, true)}`;
}
