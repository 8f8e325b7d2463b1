// The parts of a page that has the engine inside it.

import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";

import { build, type Plugin } from "esbuild";

export const here = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

/** What src/engine/browser.ts reads. As data, and not as a part of the script, it is neither hashed nor parsed. */
export function engineElement(wasm = here("dist/hornlet.wasm")): string {
  const packed = gzipSync(readFileSync(wasm), { level: 9 }).toString("base64");
  return `<script type="application/gzip" id="engine">${packed}</script>`;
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
