// Gzipped bytes as text in a page. Base 85 is a sixteenth shorter than base 64, which is what lets the engine fit.

const BASE = 85;
/** The digits are the characters from this one on, without `<`. So they have no `&` either, and are plain text in HTML. */
const FIRST = 40;
const GAP = 60;

/** The text starts with the number of bytes that pad the last group of four. */
export function toBase85(bytes: Uint8Array): string {
  const padding = -bytes.length & 3;
  const padded = new Uint8Array(bytes.length + padding);
  padded.set(bytes);
  const [words, text] = [new DataView(padded.buffer), new Uint8Array((padded.length / 4) * 5)];
  for (let at = 0; at < text.length; at++) {
    const code = FIRST + (Math.floor(words.getUint32(4 * Math.floor(at / 5)) / BASE ** (4 - (at % 5))) % BASE);
    text[at] = code < GAP ? code : code + 1;
  }
  return `${padding}${new TextDecoder().decode(text)}`;
}

export function fromBase85(text: string): Uint8Array<ArrayBuffer> {
  const digits = new TextEncoder().encode(text).subarray(1);
  const words = new DataView(new ArrayBuffer((digits.length / 5) * 4));
  for (let at = 0, to = 0; at < digits.length; to += 4) {
    let word = 0;
    for (const end = at + 5; at < end; at++) {
      const code = digits[at] ?? 0;
      word = (Math.imul(word, BASE) + code - FIRST - Number(code > GAP)) | 0;
    }
    words.setInt32(to, word);
  }
  return new Uint8Array(words.buffer, 0, words.byteLength - Number(text[0]));
}

/** What was packed, as it is decompressed. */
export function unpacked(text: string, type: string): Response {
  const { readable, writable } = new DecompressionStream("gzip");
  // Any fault in this reaches the reader too.
  const writer = writable.getWriter();
  Promise.all([writer.write(fromBase85(text)), writer.close()]).catch(() => undefined);
  return new Response(readable, { headers: { "Content-Type": type } });
}
