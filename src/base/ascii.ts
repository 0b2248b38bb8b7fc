// The part of decoding that needs no detector. Readers call `decode`, and not this.

export interface Decoding {
  /** The encoding that the user names. Only a byte-order mark overrules it. */
  readonly encoding?: string;
  /** For a format whose files may name their encoding, and are often Chinese, Japanese or Korean. */
  readonly declared?: {
    /** What the file names, or "". Converters leave it stale, so it counts only for text that is not Unicode. */
    readonly label: string;
    /** What a text of this format looks like where it was decoded wrongly. */
    readonly garbled: RegExp;
  };
}

/** Each form is made on demand, so that a caller can first see that there is room for it. */
export interface Decoded {
  /** "ascii", or the Encoding Standard's name. */
  readonly encoding: string;
  text(): string;
  /** For ASCII, the very bytes that were given. */
  utf8(): Uint8Array;
}

const ESCAPE = 0x1b;
const UTF8 = new TextDecoder();

/** Files of hundreds of megabytes come through here, so it takes four bytes at a time. */
function isSevenBit(bytes: Uint8Array): boolean {
  const head = Math.min(bytes.length, -bytes.byteOffset & 3);
  const count = (bytes.length - head) >>> 2;
  const words = count > 0 ? new Int32Array(bytes.buffer, bytes.byteOffset + head, count) : [];
  let union = 0;
  for (let i = 0; i < count; i++) union |= words[i];
  for (let i = 0; i < head; i++) union |= bytes[i];
  for (let i = head + 4 * count; i < bytes.length; i++) union |= bytes[i];
  return (union & 0x80808080) === 0;
}

/** ISO-2022-JP has seven bits too. Its Japanese begins at ESC $ B or ESC $ @. */
function shiftsToJapanese(bytes: Uint8Array): boolean {
  for (let at = bytes.indexOf(ESCAPE); at >= 0; at = bytes.indexOf(ESCAPE, at + 1)) {
    if (bytes[at + 1] === 0x24 && (bytes[at + 2] === 0x42 || bytes[at + 2] === 0x40)) return true;
  }
  return false;
}

/** Undefined unless the bytes are the same text in every encoding that might be detected. A zero may be UTF-16's. */
export function decodeAscii(bytes: Uint8Array, { encoding }: Decoding): Decoded | undefined {
  if (encoding !== undefined || !isSevenBit(bytes) || bytes.includes(0) || shiftsToJapanese(bytes)) return undefined;
  return { encoding: "ascii", text: () => UTF8.decode(bytes), utf8: () => bytes };
}
