// Telling encodings apart, and decoding them. Importing this loads the detector, which `decode` does only at need.

import { legacyHookDecode, normalizeEncoding } from "@exodus/bytes/encoding.js";
import { chardet } from "jschardet";
import { type Decoded, type Decoding, decodeAscii } from "./ascii.ts";
import { InputError } from "./errors.ts";
import { quote, splitLines } from "./text.ts";

/** The encodings that any file may be in. Each has the detector's name, and then the Encoding Standard's. */
const USUAL = {
  ascii: "utf-8",
  "utf-8": "utf-8",
  "utf-8-sig": "utf-8",
  "utf-16": "utf-16le",
  "utf-16-le": "utf-16le",
  "utf-16-be": "utf-16be",
  iso2022_jp_2: "iso-2022-jp",
  cp1252: "windows-1252",
};
const EAST_ASIAN = {
  cp932: "shift_jis",
  gb18030: "gb18030",
  big5hkscs: "big5",
  cp949: "euc-kr",
  euc_jis_2004: "euc-jp",
};

/** The Encoding Standard's name for a label such as `latin1` or `ISO8859_1`, if it has one. */
function encodingNamed(label: string): string | undefined {
  const name = normalizeEncoding(label) ?? normalizeEncoding(label.replaceAll("_", "-"));
  return name === null || name === "replacement" ? undefined : name;
}

function decodedAs(bytes: Uint8Array, label: string): Decoded {
  const encoding = encodingNamed(label);
  if (!encoding) {
    throw new InputError(`there is no encoding ${quote(label)}; use a name such as utf-8, latin1 or shift_jis`);
  }
  const text = (): string => legacyHookDecode(bytes, encoding);
  return { encoding, text, utf8: () => new TextEncoder().encode(text()) };
}

function detected(bytes: Uint8Array, labels: Readonly<Record<string, string>>): Decoded {
  const among = { includeEncodings: Object.keys(labels), compatNames: false, maxBytes: bytes.length + 1 };
  const label = labels[chardet.detect(bytes, among).encoding ?? ""];
  if (!label) throw new InputError("this is not a text file");
  return decodedAs(bytes, label);
}

/** As the file declares, unless that garbles a text which reads well in another encoding: then either may be wrong. */
function asDeclared(bytes: Uint8Array, { label, garbled }: NonNullable<Decoding["declared"]>): Decoded {
  const guess = (): Decoded => detected(bytes, { ...USUAL, ...EAST_ASIAN });
  const named = encodingNamed(label);
  if (!named || named.startsWith("utf")) return guess();
  const decoded = detected(bytes, { ...USUAL, cp1252: named });
  const text = decoded.text();
  const at = text.search(garbled);
  if (at < 0) return decoded;
  const other = [guess(), decodedAs(bytes, USUAL.cp1252)].find((each) => !garbled.test(each.text()));
  if (!other) return decoded;
  const lines = splitLines(text.slice(0, at + 1));
  throw new InputError(
    `the file says that it is in ${label}, but here it looks like ${other.encoding}; ` +
      "name its encoding with --encoding, or save it as UTF-8",
    { line: lines.length, column: lines[lines.length - 1].length },
  );
}

/** `decode`, for the library's readers, which cannot wait. */
export function decodeSync(bytes: Uint8Array, decoding: Decoding = {}): Decoded {
  const { encoding, declared } = decoding;
  if (encoding !== undefined) return decodedAs(bytes, encoding);
  return decodeAscii(bytes, decoding) ?? (declared ? asDeclared(bytes, declared) : detected(bytes, USUAL));
}
