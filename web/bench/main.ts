// `npm run bench`: the page's engine beside swipl-wasm, both in headless Chromium. docs/performance.md has the method.
// Arguments pick programs by name. RUNS is the number of runs of which the fastest counts, and PAUSE the milliseconds
// between a Prolog's start and its program's.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { setTimeout } from "node:timers/promises";

import { chromium, type Page } from "playwright-core";

import { bundled, here, packedElement } from "../embed.ts";
import type { SourceFile } from "../src/engine/protocol.ts";
import { pack } from "../src/storage/link.ts";
import type { Job, Result } from "./entrant.ts";

const RUNS = Number(process.env.RUNS ?? 3);
const PAUSE = Number(process.env.PAUSE ?? 2000);
const FAMILY = { name: "family.pl", text: "parent(ann, bob).\nparent(bob, pat).\nheir(X, Z) :- parent(X, Y), parent(Y, Z).\n" };

/** One line of the report, with a way to take the seconds of Hornlet and then those of each peer. */
interface Row {
  readonly name: string;
  readonly measure: () => Promise<number[]>;
}

const filesIn = (folder: string): SourceFile[] =>
  readdirSync(here(`../${folder}`)).map((name) => ({
    name: `${folder}/${name}`,
    text: readFileSync(here(`../${folder}/${name}`), "utf8"),
  }));
const peer = (name: string): Buffer => readFileSync(here(`node_modules/swipl-wasm/dist/swipl/${name}`));
const peerPage = async (script: string): Promise<string> =>
  `<meta charset="utf-8"><script src="${script}"></script><script>${await bundled("bench/swipl.ts")}</script>`;

const engine = packedElement("engine", readFileSync(here("dist/hornlet.wasm")));
const site: Partial<Record<string, string | Buffer>> = {
  "/hornlet.html": readFileSync(here("dist/hornlet.html")),
  "/engine.html": `<meta charset="utf-8"><script>${await bundled("bench/hornlet.ts")}</script>${engine}`,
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

/** Opens an address with empty caches. Its `result` is what a script resolves once the page has been read. */
async function open(path: string, script: string): Promise<Page> {
  const page = await browser.newPage();
  await page.addInitScript(`window.result = new Promise((resolve) => addEventListener("DOMContentLoaded", () => { ${script} }))`);
  await page.goto(`http://127.0.0.1:${(server.address() as AddressInfo).port}/${path}`, { waitUntil: "domcontentloaded", timeout: 0 });
  return page;
}

async function finish(page: Page): Promise<Result> {
  const result = await page.evaluate<Result>("result");
  await page.close();
  return result;
}

/** The Prologs are started and left idle, as one is while a user types. Then each runs the program in turn. */
async function timeProgram(program: SourceFile): Promise<number[]> {
  const job: Job = { files: [program, ...filesIn("programs")], program: program.name, goal: "main" };
  const pages = await Promise.all(["engine.html", "swipl.html", "swipl.html#-O"].map((it) => open(it, "resolve(ready.then(() => 0))")));
  await Promise.all(pages.map((page) => page.evaluate("result")));
  await setTimeout(PAUSE);
  const seconds = [];
  for (const page of pages) {
    const { started, ended, output } = await page.evaluate<Result>(`perform(${JSON.stringify(job)})`);
    assert.equal(output.trim(), /^% Answer: (.*)/m.exec(program.text)?.[1], `${program.name} in ${page.url()}`);
    seconds.push((ended - started) / 1000);
  }
  await Promise.all(pages.map((page) => page.close()));
  return seconds;
}

async function firstAnswer(path: string): Promise<number> {
  const job: Job = { files: [FAMILY], program: FAMILY.name, goal: "heir(ann, X), write(X), nl" };
  const { ended, output } = await finish(await open(path, `resolve(perform(${JSON.stringify(job)}))`));
  assert.equal(output.trim(), "pat", path);
  return ended / 1000;
}

/** Run is pressed as soon as it can be. */
async function firstAnswerInPage(): Promise<number> {
  const link = await pack({ files: [FAMILY], program: FAMILY.name, query: "heir(ann, X)" });
  const script = `
    new MutationObserver(() => document.getElementById("run").click()).observe(document.body, { attributeFilter: ["class"] });
    const entries = document.getElementById("entries");
    new MutationObserver(() => entries.textContent.includes("X = pat") && resolve({ ended: performance.now() }))
      .observe(entries, { subtree: true, childList: true });`;
  return (await finish(await open(`hornlet.html${link}`, script))).ended / 1000;
}

const programs: Row[] = filesIn("benches/programs").map((program) => ({
  name: program.name.replace(/.*\/|\.pl$/g, ""),
  measure: () => timeProgram(program),
}));
const waits: Row[] = [
  { name: "first answer, engines alone", measure: async () => [await firstAnswer("engine.html"), await firstAnswer("swipl.html")] },
  { name: "first answer, as one file", measure: async () => [await firstAnswerInPage(), await firstAnswer("swipl-bundle.html")] },
];

const words = process.argv.slice(2);
const rows = [...programs, ...waits].filter(({ name }) => words.length === 0 || words.some((word) => name.includes(word)));
assert.notEqual(rows.length, 0, `no program's name contains ${words.join(" or ")}`);
const least = new Map<Row, number[]>();
for (let run = 1; run <= RUNS; run++) {
  console.error(`Run ${run} of ${RUNS}`);
  for (const row of rows) least.set(row, (await row.measure()).map((time, side) => Math.min(time, least.get(row)?.[side] ?? time)));
}

const mean = (ratios: number[]): string => Math.exp(ratios.reduce((sum, it) => sum + Math.log(it), 0) / ratios.length).toFixed(2);
console.log(`Chromium ${browser.version()}\n\n| Program | Hornlet s | swipl-wasm s | ratio | with -O s | ratio |\n|---|--:|--:|--:|--:|--:|`);
for (const [{ name }, [own = NaN, ...peers]] of least) {
  const cells = [peers[0], peers[1]].map((peer) => (peer ? `${peer.toFixed(3)} | ${(peer / own).toFixed(2)}` : "- | -"));
  console.log(`| ${[name, own.toFixed(3), ...cells].join(" | ")} |`);
}
const timed = programs.flatMap((row) => (least.has(row) ? [least.get(row) ?? []] : []));
const [plain, optimised] = [1, 2].map((side) => mean(timed.map((times) => (times[side] ?? NaN) / (times[0] ?? NaN))));
if (timed.length > 0) console.log(`\nGeometric mean over ${timed.length} programs: ${plain}, and ${optimised} against -O.`);
await browser.close();
server.close();
