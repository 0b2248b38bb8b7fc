// Bytes to text, for every file that cgtlab reads. The detector of encodings is large and takes a tenth of a second to
// wake, so it is loaded only for bytes that are not plain ASCII.

import { type Decoded, type Decoding, decodeAscii } from "./ascii.ts";

export async function decode(bytes: Uint8Array, decoding: Decoding = {}): Promise<Decoded> {
  return decodeAscii(bytes, decoding) ?? (await import("./encodings.ts")).decodeSync(bytes, decoding);
}
