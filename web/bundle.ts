// Makes dist/hornlet.html from src/ and an engine that has been built.

import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";

import { bundled, here, packedElement } from "./embed.ts";
import { Session } from "./tests/engine.ts";

const MOST_BYTES = 3_000_000;

const [script, style] = await Promise.all([bundled("src/main.ts"), bundled("src/style.css")]);
const { prolog } = new Session();
const data = [
  packedElement("catalogue", JSON.stringify(await prolog.catalogue())),
  packedElement("engine", readFileSync(here("dist/hornlet.wasm"))),
];
prolog.close();
const policy = [
  "default-src 'none'",
  `script-src 'sha256-${createHash("sha256").update(script).digest("base64")}' 'wasm-unsafe-eval'`,
  "worker-src blob:",
  // CodeMirror writes its own styles.
  "style-src 'unsafe-inline'",
  "img-src blob: data:",
  "base-uri 'none'",
  "form-action 'none'",
];
const parts = {
  policy: `<meta http-equiv="Content-Security-Policy" content="${policy.join("; ")}">`,
  style: `<style>${style}</style>`,
  script: [`<script>${script}</script>`, ...data].join("\n"),
};
const page = readFileSync(here("src/index.html"), "utf8").replace(
  /<!-- (policy|style|script) -->/g,
  (_, part: keyof typeof parts) => parts[part],
);

const size = Buffer.byteLength(page);
mkdirSync(here("dist"), { recursive: true });
writeFileSync(here("dist/hornlet.html"), page);
console.log(`web/dist/hornlet.html: ${size} bytes`);
if (size >= MOST_BYTES) {
  console.error(`error: the page must have under ${MOST_BYTES} bytes`);
  process.exitCode = 1;
}
