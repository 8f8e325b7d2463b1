// Bundles code with the engine and its worker inside it.

import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";

import { build, type Plugin } from "esbuild";

export const here = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

const embedded = (wasm: string): Plugin => ({
  name: "embedded",
  setup(bundler) {
    bundler.onResolve({ filter: /^embedded:/ }, ({ path }) => ({ path, namespace: "embedded" }));
    bundler.onLoad({ filter: /:worker$/, namespace: "embedded" }, async () => ({
      contents: await bundled("src/engine/worker.ts"),
      loader: "text",
    }));
    bundler.onLoad({ filter: /:wasm$/, namespace: "embedded" }, () => ({
      contents: gzipSync(readFileSync(wasm), { level: 9 }),
      loader: "binary",
    }));
  },
});

/** A script or a style sheet, with all that it imports. */
export async function bundled(entry: string, wasm = here("dist/hornlet.wasm")): Promise<string> {
  const { outputFiles } = await build({
    entryPoints: [here(entry)],
    bundle: true,
    minify: true,
    write: false,
    target: "es2022",
    plugins: [embedded(wasm)],
  });
  return outputFiles.map((file) => file.text).join("");
}
