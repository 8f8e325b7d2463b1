// The messages between the client and its workers.

import type { Catalogue, Checked, Decoded, Query, QueryEvent, SourceFile } from "./protocol.ts";

export type Request =
  | { readonly kind: "query"; readonly query: Query }
  | { readonly kind: "key"; readonly key: string }
  | { readonly kind: "line"; readonly line: string | null }
  | { readonly kind: "stop" }
  | { readonly kind: "check"; readonly files: readonly SourceFile[]; readonly program: string }
  | { readonly kind: "decode"; readonly name: string; readonly bytes: Uint8Array }
  | { readonly kind: "catalogue" };

export type Response =
  | QueryEvent
  | { readonly kind: "checked"; readonly checked: Checked }
  | { readonly kind: "decoded"; readonly decoded: Decoded }
  | { readonly kind: "catalogue"; readonly catalogue: Catalogue }
  /** The worker is of no more use. */
  | { readonly kind: "trap"; readonly reason: string };

/** A worker with an engine in it. */
export interface Connection {
  send(request: Request): void;
  close(): void;
}

export type Connect = (receive: (response: Response) => void) => Connection;
