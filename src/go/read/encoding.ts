/** Names that Go programs write in CA and that the Encoding Standard does not know. */
const ALIASES: Readonly<Record<string, string>> = {
  cp932: "shift_jis",
  shiftjis: "shift_jis",
  cp936: "gbk",
  euccn: "gbk",
  cp949: "euc-kr",
  ms949: "euc-kr",
  euckr: "euc-kr",
  eucjp: "euc-jp",
  cp950: "big5",
};

/** Tried on a file that names no encoding, each with the characters that are common in text of its language. */
const GUESSES: readonly (readonly [string, RegExp])[] = [
  ["shift_jis", /[\u3040-\u30ff黒白先手番]/g],
  ["gb18030", /[的是不黑白先手棋段了一在这后子目，。]/g],
  ["big5", /[的是不黑白先手棋段了一在這後子目，。]/g],
  ["euc-kr", /[흑백이다는은을를의에가수단집]/g],
  ["euc-jp", /[のはをにがでとす黒]/g],
];

function decode(bytes: Uint8Array, label: string, fatal: boolean): string | undefined {
  try {
    return new TextDecoder(label, { fatal }).decode(bytes);
  } catch {
    return undefined;
  }
}

function wideEncoding(bytes: Uint8Array): string | undefined {
  if ((bytes[0] === 0xff && bytes[1] === 0xfe) || (bytes[0] > 0 && bytes[1] === 0)) return "utf-16le";
  if ((bytes[0] === 0xfe && bytes[1] === 0xff) || (bytes[0] === 0 && bytes[1] > 0)) return "utf-16be";
  return undefined;
}

/**
 * The text of a game record. It must be decoded before it is parsed, because in Shift JIS, Big5 and GBK a character's
 * second byte may be `]` or `\`. Valid UTF-8 wins over the CA property, which converters leave stale.
 */
export function decodeRecord(bytes: Uint8Array): string {
  const unicode = decode(bytes, wideEncoding(bytes) ?? "utf-8", wideEncoding(bytes) === undefined);
  if (unicode !== undefined) return unicode;
  const western = new TextDecoder("windows-1252").decode(bytes);
  const named = /(?<![A-Z])CA\s*\[([\w .:-]{1,40})\]/.exec(western)?.[1].toLowerCase();
  const label = named && (ALIASES[named.replace(/[^a-z\d]/g, "")] ?? named.replace(/8859_/, "8859-"));
  const declared = label && !label.startsWith("utf-16") ? decode(bytes, label, true) : undefined;
  if (declared !== undefined) return declared;
  let best = (label?.startsWith("utf-16") === false && decode(bytes, label, false)) || western;
  let most = 0;
  for (const [guess, common] of GUESSES) {
    const text = decode(bytes, guess, true);
    const hits = text?.match(common)?.length ?? 0;
    if (text && hits > most) [best, most] = [text, hits];
  }
  return best;
}
