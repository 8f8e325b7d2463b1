// `npm run bench`: the page's engine beside swipl-wasm, both in headless Chromium. docs/performance.md has the method.
// Arguments pick programs by name. RUNS is the number of runs of which the fastest counts, and PAUSE the milliseconds
// between a Prolog's start and its program's.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";

import { chromium, type Page } from "playwright-core";

import { bundled, engineElement, here } from "../embed.ts";
import type { SourceFile } from "../src/engine/protocol.ts";
import { pack } from "../src/storage/link.ts";
import type { Job, Result } from "./entrant.ts";

const RUNS = Number(process.env.RUNS ?? 3);
const PAUSE = Number(process.env.PAUSE ?? 2000);
const FAMILY = { name: "family.pl", text: "parent(ann, bob).\nparent(bob, pat).\nheir(X, Z) :- parent(X, Y), parent(Y, Z).\n" };

/** One line of the report, with a way for each side to take its seconds. */
interface Row {
  readonly name: string;
  readonly hornlet: () => Promise<number>;
  readonly swipl: () => Promise<number>;
}

const filesIn = (folder: string): SourceFile[] =>
  readdirSync(here(`../${folder}`)).map((name) => ({
    name: `${folder}/${name}`,
    text: readFileSync(here(`../${folder}/${name}`), "utf8"),
  }));
const peer = (name: string): Buffer => readFileSync(here(`node_modules/swipl-wasm/dist/swipl/${name}`));
const peerPage = async (script: string): Promise<string> =>
  `<meta charset="utf-8"><script src="${script}"></script><script>${await bundled("bench/swipl.ts")}</script>`;

const site: Partial<Record<string, string | Buffer>> = {
  "/hornlet.html": readFileSync(here("dist/hornlet.html")),
  "/engine.html": `${engineElement()}<script>${await bundled("bench/hornlet.ts")}</script>`,
  "/swipl.html": await peerPage("swipl-web.js"),
  "/swipl-bundle.html": await peerPage("swipl-bundle.js"),
  "/swipl-bundle.js": peer("swipl-bundle.js"),
  ...Object.fromEntries(["js", "wasm", "data"].map((it) => [`/swipl-web.${it}`, peer(`swipl-web.${it}`)])),
};
const server = createServer(({ url = "" }, response) => {
  const type = { html: "text/html", js: "text/javascript", wasm: "application/wasm" }[url.replace(/.*\./, "")];
  response.writeHead(site[url] ? 200 : 404, { "Content-Type": type ?? "application/octet-stream" }).end(site[url]);
});
await once(server.listen(0, "127.0.0.1"), "listening");
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium" });

/** Opens an address with empty caches, and waits for its script to leave a `result`. */
async function visit(path: string, script: string): Promise<Result> {
  const page: Page = await browser.newPage();
  await page.addInitScript(`window.result = new Promise((resolve) => addEventListener("DOMContentLoaded", () => { ${script} }))`);
  await page.goto(`http://127.0.0.1:${(server.address() as AddressInfo).port}/${path}`, { waitUntil: "domcontentloaded", timeout: 0 });
  const result = await page.evaluate<Result>("result");
  await page.close();
  return result;
}

async function perform(path: string, job: Job, answer: string | undefined): Promise<Result> {
  const result = await visit(path, `resolve(perform(${JSON.stringify(job)}))`);
  assert.equal(result.output.trim(), answer, `${job.program} in ${path}`);
  return result;
}

function programRow(program: SourceFile): Row {
  const job = { files: [program, ...filesIn("programs")], program: program.name, goal: "main", pause: PAUSE };
  const seconds = async (path: string): Promise<number> => {
    const { started, ended } = await perform(path, job, /^% Answer: (.*)/m.exec(program.text)?.[1]);
    return (ended - started) / 1000;
  };
  const name = program.name.replace(/.*\/|\.pl$/g, "");
  return { name, hornlet: () => seconds("engine.html"), swipl: () => seconds("swipl.html") };
}

async function firstAnswer(path: string): Promise<number> {
  const job = { files: [FAMILY], program: FAMILY.name, goal: "heir(ann, X), write(X), nl" };
  return (await perform(path, job, "pat")).ended / 1000;
}

/** Run is pressed as soon as it can be. */
async function firstAnswerInPage(): Promise<number> {
  const link = await pack({ files: [FAMILY], program: FAMILY.name, query: "heir(ann, X)" });
  const script = `
    new MutationObserver(() => document.getElementById("run").click()).observe(document.body, { attributeFilter: ["class"] });
    const entries = document.getElementById("entries");
    new MutationObserver(() => entries.textContent.includes("X = pat") && resolve({ ended: performance.now() }))
      .observe(entries, { subtree: true, childList: true });`;
  return (await visit(`hornlet.html${link}`, script)).ended / 1000;
}

const waits: Row[] = [
  { name: "*first answer, engines alone*", hornlet: () => firstAnswer("engine.html"), swipl: () => firstAnswer("swipl.html") },
  { name: "*first answer, as one file*", hornlet: firstAnswerInPage, swipl: () => firstAnswer("swipl-bundle.html") },
];

const words = process.argv.slice(2);
const rows = [...filesIn("benches/programs").map(programRow), ...waits]
  .filter(({ name }) => words.length === 0 || words.some((word) => name.includes(word)))
  .map((row) => ({ row, hornlet: Infinity, swipl: Infinity }));
assert.notEqual(rows.length, 0, `no program's name contains ${words.join(" or ")}`);
for (let run = 1; run <= RUNS; run++) {
  console.error(`Run ${run} of ${RUNS}`);
  for (const best of rows) {
    for (const side of ["hornlet", "swipl"] as const) best[side] = Math.min(best[side], await best.row[side]());
  }
}

console.log(`Chromium ${browser.version()}\n\n| Program | Hornlet s | swipl-wasm s | ratio |\n|---|--:|--:|--:|`);
for (const { row, hornlet, swipl } of rows) {
  console.log(`| ${row.name} | ${hornlet.toFixed(3)} | ${swipl.toFixed(3)} | ${(swipl / hornlet).toFixed(2)} |`);
}
const logs = rows.filter(({ row }) => !waits.includes(row)).map(({ hornlet, swipl }) => Math.log(swipl / hornlet));
const mean = Math.exp(logs.reduce((sum, log) => sum + log, 0) / logs.length);
if (logs.length > 0) console.log(`\nGeometric mean ${mean.toFixed(2)}, over ${logs.length} programs.`);
await browser.close();
server.close();
