// The parts of a page that has the engine inside it.

import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";

import { build, type Plugin } from "esbuild";

import { toBase85 } from "./src/engine/packing.ts";

export const here = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

/** What src/engine/browser.ts reads. A browser gets through the text of a template sooner than that of a script. */
export function packedElement(id: "engine" | "catalogue", content: string | Uint8Array): string {
  return `<template id="${id}">${toBase85(gzipSync(content, { level: 9, memLevel: 9 }))}</template>`;
}

const embedded: Plugin = {
  name: "embedded",
  setup(bundler) {
    bundler.onResolve({ filter: /^embedded:worker$/ }, ({ path }) => ({ path, namespace: "embedded" }));
    bundler.onLoad({ filter: /./, namespace: "embedded" }, async () => ({
      contents: await bundled("src/engine/worker.ts"),
      loader: "text",
    }));
  },
};

/** A script or a style sheet, with all that it imports. */
export async function bundled(entry: string): Promise<string> {
  const { outputFiles } = await build({
    entryPoints: [here(entry)],
    bundle: true,
    minify: true,
    write: false,
    target: "es2022",
    plugins: [embedded],
  });
  return outputFiles.map((file) => file.text).join("");
}
