// Links that carry files and a query in their fragment, whose format is in docs/browser.md.

import type { SourceFile } from "../engine/protocol.ts";
import { faultIn } from "./names.ts";
import { type Fields, fieldsOf } from "./store.ts";

const VERSION = 1;
/** The limits on what a link holds once it is unpacked. */
const MOST_BYTES = 2_000_000;
const MOST_FILES = 100;
/** Browsers refuse much longer addresses. */
const LONGEST = 1_000_000;

export interface Shared {
  readonly files: readonly SourceFile[];
  /** The file to show and run on: one of `files`, or a bundled program. */
  readonly program: string;
  readonly query: string;
}

/** Its message is for the user. */
export class LinkError extends Error {}

const TOO_LARGE = `A link may hold at most ${MOST_FILES} files, with ${MOST_BYTES / 1e6} MB of text in all.`;
const DAMAGED = "This link is damaged, perhaps cut short when it was copied.";

/** Gives a fragment, with its `#`. */
export async function pack(shared: Shared): Promise<string> {
  const json = new Blob([JSON.stringify(shared)]);
  if (json.size > MOST_BYTES || shared.files.length > MOST_FILES) throw new LinkError(TOO_LARGE);
  const packed = await new Response(json.stream().pipeThrough(new CompressionStream("deflate"))).arrayBuffer();
  const base64 = btoa(Array.from(new Uint8Array(packed), (byte) => String.fromCharCode(byte)).join(""));
  if (base64.length > LONGEST) throw new LinkError("These files are too large for a link.");
  return `#v${VERSION}.${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

/** Gives nothing if the fragment is not a link's. */
export async function unpack(fragment: string): Promise<Shared | undefined> {
  const [, version, base64 = ""] = /^#v(\d+)\.(.*)$/s.exec(fragment) ?? [];
  if (version === undefined) return undefined;
  if (Number(version) > VERSION) throw new LinkError("This link was made by a later version of Hornlet.");
  const json = await inflate(base64).catch((error: unknown) => {
    throw error instanceof LinkError ? error : new LinkError(DAMAGED);
  });
  const { files, program, query } = fieldsOf(json) ?? {};
  if (!Array.isArray(files) || !files.every(isFile) || typeof program !== "string" || typeof query !== "string") {
    throw new LinkError(DAMAGED);
  }
  if (files.length > MOST_FILES) throw new LinkError(TOO_LARGE);
  if (new Set(files.map((file) => file.name)).size < files.length) throw new LinkError(DAMAGED);
  return { files, program, query };
}

async function inflate(base64: string): Promise<string> {
  const packed = Uint8Array.from(atob(base64.replaceAll("-", "+").replaceAll("_", "/")), (char) => char.charCodeAt(0));
  // A small piece at a time, so that little is unpacked past the limit.
  let offset = 0;
  const pieces = new ReadableStream<BufferSource>({
    pull: (source) => (offset < packed.length ? source.enqueue(packed.slice(offset, (offset += 1024))) : source.close()),
  });
  const reader = pieces.pipeThrough(new DecompressionStream("deflate")).getReader();
  const decoder = new TextDecoder("utf-8", { fatal: true });
  let [json, size] = ["", 0];
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    size += read.value.length;
    if (size > MOST_BYTES) throw new LinkError(TOO_LARGE);
    json += decoder.decode(read.value, { stream: true });
  }
  return json;
}

function isFile(value: unknown): value is SourceFile {
  const { name, text } = (value ?? {}) as Fields;
  return typeof name === "string" && faultIn(name) === undefined && typeof text === "string";
}
