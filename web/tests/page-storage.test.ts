import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { deflateSync, inflateSync } from "node:zlib";

import { ADDRESS, FAMILY, pageTest, until } from "./page.ts";

const file = (text: string): string => JSON.stringify({ version: 1, text, created: 1 });
const link = (content: unknown): string => `#v1.${deflateSync(JSON.stringify(content)).toString("base64url")}`;

pageTest("records and a link of version 1 open", async (visitor) => {
  // These are as version 1 wrote them, and must never be changed.
  await visitor.store({
    "hornlet/file/week1/b.pl": '{"version":1,"text":"b(\'é\').\\n","created":1700000000001}',
    "hornlet/file/z.pl": '{"version":1,"text":"z.","created":1700000000000}',
    "hornlet/query/1700000000002-k3x9ab": '{"version":1,"text":"b(X).","time":1700000000002}',
    "hornlet/setting/file": '{"version":1,"value":"week1/b.pl"}',
    "hornlet/setting/query": '{"version":1,"value":"half("}',
    "hornlet/setting/theme": '{"version":1,"value":"dark"}',
  });
  const tab = await visitor.open();
  assert.deepEqual(await tab.names(), ["z.pl", "week1/b.pl"]);
  assert.equal(await tab.query.innerText(), "half(");
  assert.equal(await tab.page.locator("html").getAttribute("data-theme"), "dark");
  await tab.keys("ArrowUp", "Enter");
  assert.equal(await tab.ended(), "X = é.");

  await tab.page.goto(`${ADDRESS}#v1.eJyrVkrLzEktVrKKrlbKS8xNVbJSysjUK8hR0lEqSa0oAXM11KPyD69W19SLyVOqjdVRKijKTy9KzEVSWliaWlQJURuhqadUCwC9sxtX`);
  await until(tab.current, "hi.pl");
  await tab.press("Run");
  assert.match(await tab.ended(), /\nX = 'Zoë'\.$/);

  const [, script = ""] = /```js\n(.*?)```/s.exec(readFileSync(new URL("../../docs/browser.md", import.meta.url), "utf8")) ?? [];
  const made = execFileSync(process.execPath, ["--input-type=commonjs"], { input: script, encoding: "utf8" });
  await tab.page.goto(new URL(made, ADDRESS).href);
  await until(tab.text, "hi(world).\n");
});

pageTest("two tabs share their files and history, and a reload keeps both", async (visitor) => {
  const [one, two] = [await visitor.open(), await visitor.open()];
  await one.upload({ "a.pl": "a(1).\n" });
  await two.upload({ "b.pl": "b(1).\n" });
  await one.ask("a(One)");
  await two.ask("b(Two)");
  await two.press("a.pl");
  await two.write("a(2).\n");
  await until(one.text, "a(2).\n");
  await one.reload();
  assert.deepEqual(await one.names(), ["a.pl", "b.pl"]);
  await one.keys("ArrowUp");
  assert.equal(await one.query.innerText(), "b(Two)");
  await one.keys("ArrowUp", "Enter");
  assert.equal(await one.ended(), "One = 2.");
  await one.choose("File", "Delete");
  await until(two.names, ["jugs.pro", "b.pl"]);
});

pageTest("an edit that another tab made unseen is kept beside this tab's", async (visitor) => {
  const tab = await visitor.open();
  await tab.upload({ "a.pl": "first.\n" });
  // A tab is not told of its own writes, so this is one whose news has not come yet.
  await tab.page.evaluate((record) => localStorage.setItem("hornlet/file/a.pl", record), file("theirs.\n"));
  await tab.write("mine.\n");
  assert.match(await tab.notice(), /a\.pl was changed in another tab.*a-2\.pl/);
  await tab.reload();
  assert.deepEqual([await tab.current(), await tab.text()], ["a-2.pl", "mine.\n"]);
  await tab.press("a.pl");
  assert.equal(await tab.text(), "theirs.\n");
});

pageTest("when two tabs type into one file at once, no keystroke is lost", async (visitor) => {
  await visitor.store({ "hornlet/file/a.txt": file("\n\n") });
  const [one, two] = [await visitor.open(), await visitor.open()];
  await one.editor.press("ControlOrMeta+Home");
  await two.editor.press("ControlOrMeta+End");
  await Promise.all([one.page.keyboard.type("a".repeat(20)), two.page.keyboard.type("b".repeat(20))]);
  const texts = async (): Promise<string> => Object.values(await one.stored()).join();
  await until(texts, /a{20}/);
  await until(texts, /b{20}/);
});

pageTest("a damaged or newer record is reported, can be downloaded and is never overwritten", async (visitor) => {
  const records = {
    "hornlet/file/cut.pl": '{"version":1,"text":"cut sh',
    "hornlet/file/jugs.pro": '{"version":2,"text":"newer.","created":1}',
    "hornlet/query/1-a": '{"version":1,"text":7,"time":1}',
    "hornlet/setting/file": "null",
  };
  await visitor.store({ ...records, "hornlet/file/good.pl": file("good.\n") });
  const tab = await visitor.open();
  assert.match(await tab.notice(), /cannot read 4 stored records/);
  assert.equal(await tab.ask("good"), "true.");
  await tab.upload({ "cut.pl": "whole.\n" });
  await tab.choose("Examples", /^jugs\.pro/);
  await tab.write("edited.\n");
  assert.deepEqual(await tab.names(), ["good.pl", "cut-2.pl", "jugs-2.pro"]);
  const stored = await tab.stored();
  assert.deepEqual({ ...stored, ...records }, stored);
  assert.deepEqual(JSON.parse((await tab.downloaded(() => tab.press("Download the records"))).text), records);
});

pageTest("when storage is refused the page says so, still works, and asks before it is left", async (visitor) => {
  await visitor.context.addInitScript(
    `Object.defineProperty(window, "localStorage", { get() { throw new DOMException("denied", "SecurityError"); } })`,
  );
  const tab = await visitor.open();
  assert.match(await tab.notice(), /refuses to store/);
  await tab.write("here(1).\n");
  assert.equal(await tab.ask("here(X)"), "X = 1.");
  await tab.keys("ArrowUp");
  assert.equal(await tab.query.innerText(), "here(X)");
  const [question] = await Promise.all([tab.page.waitForEvent("dialog"), tab.page.close({ runBeforeUnload: true })]);
  assert.equal(question.type(), "beforeunload");
  await question.accept();
});

pageTest("when storage is full the page says so, and stores the rest once there is room", async (visitor) => {
  const tab = await visitor.open();
  await tab.upload({ "big.txt": "x\n".repeat(2000), "a.pl": "old.\n" });
  await tab.page.evaluate(() => {
    for (let size = 1 << 23; size > 0; size >>= 1) {
      try {
        localStorage.setItem("other", (localStorage.getItem("other") ?? "") + "x".repeat(size));
      } catch {
        // Half as much may still fit.
      }
    }
  });
  await tab.editor.focus();
  await tab.page.keyboard.insertText("new(longer).\n");
  assert.match(await tab.notice(), /storage is full/);
  assert.match((await tab.stored())["hornlet/file/a.pl"] ?? "", /"old\.\\n"/);
  assert.equal(await tab.ask("new(X)"), "X = longer.");
  await tab.press("big.txt");
  await tab.choose("File", "Delete");
  assert.doesNotMatch(await tab.notice(), /storage is full/);
  await tab.reload();
  await tab.keys("ArrowUp", "Enter");
  assert.equal(await tab.ended(), "X = longer.");
});

pageTest("a link carries a program with the files it loads, runs nothing and overwrites nothing", async (visitor) => {
  const tab = await visitor.open();
  const main = ":- consult(family).\n:- initialization(writeln(ran)).\n";
  await tab.upload({ "family.pl": FAMILY, "private.pl": "secret.\n", "main.pl": main });
  await tab.write("once(grandparent(ann, X)).", tab.query);
  await tab.press("Share");
  const address = tab.page.getByLabel("Link", { exact: true });
  await until(() => address.inputValue(), /#v1\./);
  const { hash } = new URL(await address.inputValue());
  assert.deepEqual(JSON.parse(inflateSync(Buffer.from(hash.slice(4), "base64url")).toString()), {
    files: [{ name: "family.pl", text: FAMILY }, { name: "main.pl", text: main }],
    program: "main.pl",
    query: "once(grandparent(ann, X)).",
  });
  await tab.keys("Escape");
  await tab.press("family.pl");
  await tab.write("grandparent(ann, mine).\n");

  await visitor.open(hash);
  const opened = await visitor.open(hash);
  assert.deepEqual(await opened.names(), ["family.pl", "private.pl", "main.pl", "shared/family.pl", "shared/main.pl"]);
  assert.equal(await opened.entry.count(), 0);
  assert.equal(opened.page.url(), ADDRESS);
  await opened.press("Run");
  assert.equal(await opened.ended(), "ran\nX = pat.");
  await opened.press("family.pl");
  assert.equal(await opened.text(), "grandparent(ann, mine).\n");
});

pageTest("a link that is damaged, too large or newer is refused with its reason", async (visitor) => {
  const tab = await visitor.open();
  const holding = (...files: unknown[]): string => link({ files, program: "a.pl", query: "" });
  const good = { name: "a.pl", text: FAMILY };
  for (const [fragment, reason] of [
    [holding(good).slice(0, -8), /damaged/],
    ["#v2.abc", /later version/],
    [holding({ name: "../a.pl", text: "" }), /damaged/],
    [holding({ name: "a.pl", text: "x".repeat(50_000_000) }), /at most/],
    [holding(good, good), /damaged/],
    [holding(null), /damaged/],
  ] as const) {
    await tab.page.goto(ADDRESS + fragment);
    await until(tab.notice, reason);
    await tab.press("Dismiss");
    assert.deepEqual(await tab.names(), ["jugs.pro"]);
  }
});
