// What embed.ts provides.

declare module "embedded:wasm" {
  /** The engine, gzipped. */
  const bytes: Uint8Array<ArrayBuffer>;
  export default bytes;
}

declare module "embedded:worker" {
  const code: string;
  export default code;
}
