import fc from "fast-check";
import { expect, test } from "vitest";
import { decodeAscii } from "../../src/base/ascii.ts";
import { decode } from "../../src/base/decode.ts";
import { decodeSync } from "../../src/base/encodings.ts";
import { cgtlab } from "../support/cli.ts";

const bytes = (...pieces) => Buffer.concat(pieces.map((piece) => Buffer.from(piece)));

test.each([decode, decodeSync])("text is Unicode, or else Windows-1252, unless it is named: %o", async (decoder) => {
  const textOf = async (...args) => (await decoder(...args)).text();
  const text = "m,n,value\n1,2,–1 “é” €\n";
  const western = bytes("m,n,value\n1,2,", [0x96], "1 ", [0x93, 0xe9, 0x94, 32, 0x80], "\n");
  const wide = Buffer.from(`\uFEFF${text}`, "utf16le");
  for (const file of [bytes(text), bytes("\uFEFF", text), wide, Buffer.from(wide).swap16(), western]) {
    expect(await textOf(file)).toBe(text);
    expect(bytes((await decoder(file)).utf8())).toEqual(bytes(text));
  }
  expect((await textOf(bytes("a".repeat(300_000), "é"))).at(-1)).toBe("é");
  expect(await textOf(bytes("1\x1a"))).toBe("1\x1a");
  expect(await textOf(bytes([0xe4, 0xe0]), { encoding: "cp1251" })).toBe("да");
  await expect(textOf(bytes("a"), { encoding: "klingon" })).rejects.toThrow(/no encoding "klingon"/);
  await expect(textOf(bytes([0, 1, 2, 0xff, 0, 0, 3, 4]))).rejects.toThrow(/not a text file/);
});

test("ASCII is told from the rest wherever in a buffer it lies", () => {
  const byte = fc.oneof({ weight: 12, arbitrary: fc.integer({ min: 32, max: 127 }) }, fc.constantFrom(0, 128, 255));
  fc.assert(
    fc.property(fc.array(byte, { maxLength: 20 }), fc.nat(5), fc.nat(20), (all, from, length) => {
      const part = Uint8Array.from(all).subarray(from, from + length);
      const expected = part.every((each) => each > 0 && each < 128) ? String.fromCharCode(...part) : undefined;
      expect(decodeAscii(part, {})?.text()).toBe(expected);
    }),
    { numRuns: 1000 },
  );
});

test("standard input may be UTF-16, in either order and however it begins", () => {
  // The byte of a line feed is half of the character 上.
  for (const text of ["\uFEFF\n1\n2", "\uFEFF1\r\n2\r\n", "\uFEFF# 上\n1\n2\n", "# with no mark\n1\n2\n"]) {
    const little = Buffer.from(text, "utf16le");
    for (const input of [little, Buffer.from(little).swap16()]) {
      expect(cgtlab(["eval"], { input }).stdout, JSON.stringify(text)).toBe("1\n2\n");
    }
  }
  const input = Buffer.from("1\n2\n", "utf16le");
  expect(cgtlab(["eval", "--encoding", "utf-16le"], { input }).stdout).toBe("1\n2\n");
});
