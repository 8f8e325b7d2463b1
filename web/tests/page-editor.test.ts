import assert from "node:assert/strict";

import { FAMILY, pageTest, until } from "./page.ts";

pageTest("the first screen has a query ready to run, and each example has some to try", async (visitor) => {
  const tab = await visitor.open();
  await tab.keys("Enter");
  await until(tab.output, /^Path = \[jugs\(0, 0\), .*jugs\(2, 0\)\]/s);

  await tab.press("Examples");
  const examples = await tab.page.locator("#examples strong").allTextContents();
  await tab.keys("Escape");
  for (const name of ["jugs.pro", "tictactoe.pro", "connect4.pro", "constraints.pro"]) assert.ok(examples.includes(name));
  for (const name of examples) {
    await tab.choose("Examples", new RegExp(`^${name}`));
    await tab.page.getByRole("group", { name: "Queries to try" }).getByRole("button").first().click();
    await tab.entry.locator(".from-answer").first().waitFor();
    assert.match(await tab.output(), / = |true/, name);
    assert.doesNotMatch(await tab.output(), /error|warning/, name);
  }
});

pageTest("an edited example becomes a file of one's own, and the original is still there", async (visitor) => {
  const tab = await visitor.open();
  await tab.write("capacity(large, 99).");
  assert.equal(await tab.ask("capacity(_, C)"), "C = 99.");
  await tab.choose("Examples", /^jugs\.pro/);
  await tab.press(/^Rename it jugs-2.pro/);
  assert.deepEqual(await tab.names(), ["jugs-2.pro", "jugs.pro"]);
  assert.match(await tab.ask("once(capacity(large, C))"), /\nC = 4\.$/);
});

pageTest("the editor colours tokens, matches brackets, indents, completes and gives help", async (visitor) => {
  const tab = await visitor.open();
  await tab.upload({ "t.pl": `/* a(B). */ say(X) :- write('it''s % X'), X = "a\\"b", 0'( < 1.5e3. % end\nnext.\n` });
  const tokens = (kind: string): Promise<string[]> => tab.editor.locator(`.pl-${kind}`).allTextContents();
  await until(() => tokens("head"), ["say", "next"]);
  assert.deepEqual(await tokens("comment"), ["/* a(B). */", "% end"]);
  assert.deepEqual(await tokens("variable"), ["X", "X"]);
  assert.deepEqual(await tokens("string"), ['"a\\"b"']);
  assert.deepEqual(await tokens("number"), ["0'(", "1.5e3"]);

  await tab.write("%! greeting(-Text) is det.\n%  Text welcomes a guest.\ngreeting(hi).\n");
  await tab.page.keyboard.type("go :-\nfindal");
  await tab.page.getByRole("option", { name: /^findall/ }).waitFor();
  await until(async () => (await tab.keys("Tab"), tab.text()), /\n {4}findall$/);
  await tab.page.keyboard.type("(X, greeting(X), _)");
  await until(() => tab.editor.locator(".cm-matchingBracket").allTextContents(), ["(", ")"]);
  await tab.page.keyboard.type(".");

  // The program's own predicates are known only once it has been checked, so this may have to point more than once.
  async function helpOn(name: string): Promise<string> {
    await tab.page.mouse.move(0, 0);
    await tab.editor.locator(".pl-functor", { hasText: name }).hover();
    return tab.page.locator(".help", { hasText: name }).innerText({ timeout: 1000 }).catch(String);
  }
  await until(() => helpOn("findall"), /^findall\(.*Goal.*built-in/s);
  await until(() => helpOn("greeting"), /^greeting.*t\.pl/s);
});

pageTest("problems are marked in place as one types, and no goal is run to find them", async (visitor) => {
  const tab = await visitor.open();
  await tab.write(":- repeat, fail.\n% 🦉\nwise('🦉', Lonely).\n");
  await until(() => tab.editor.locator(".cm-lintRange-warning").allTextContents(), ["Lonely"]);
  await tab.press(/^1 problem/);
  assert.match(await tab.page.locator(".cm-panel-lint").innerText(), /Lonely/);
  await tab.write("wise(owl.\n");
  await tab.editor.locator(".cm-lintRange-error, .cm-lintPoint-error").first().waitFor();
  await tab.write("wise(owl).\n");
  await until(() => tab.page.locator("#problems").innerText(), "No problems found");
  assert.equal(await tab.editor.locator(".cm-lintRange").count(), 0);
});

pageTest("files are made, consulted, renamed, downloaded, deleted and brought back", async (visitor) => {
  const tab = await visitor.open();
  await tab.upload({ "family.pl": FAMILY, "data.txt": "fact(42).\n" });
  await tab.choose("File", "New…");
  for (const [name, complaint] of [["family", /already/], ["../up.pl", /A name is like/]] as const) {
    await tab.page.getByLabel("Name", { exact: true }).fill(name);
    await tab.keys("Enter");
    assert.match(await tab.page.getByRole("dialog").innerText(), complaint);
  }
  await tab.page.getByLabel("Name", { exact: true }).fill("main");
  await tab.keys("Enter");
  await tab.page.keyboard.insertText(":- consult(family).\n");
  assert.equal(await tab.ask("once(grandparent(ann, X))"), "X = pat.");
  assert.equal(await tab.ask("see('data.txt'), read(T), seen"), "T = fact(42).");

  await tab.choose("File", "Rename…");
  await tab.page.keyboard.type("top\n");
  assert.deepEqual(await tab.downloaded(() => tab.choose("File", "Download")), { name: "top.pl", text: ":- consult(family).\n" });
  await tab.choose("File", "Delete");
  assert.deepEqual(await tab.names(), ["jugs.pro", "family.pl", "data.txt"]);
  await tab.press("Undo");
  await tab.reload();
  assert.deepEqual(await tab.names(), ["family.pl", "data.txt", "top.pl"]);
  assert.equal(await tab.text(), ":- consult(family).\n");

  await tab.press("data.txt");
  await tab.choose("File", "Rename…");
  await tab.page.getByLabel("Name", { exact: true }).fill("data.pl");
  await tab.keys("Enter");
  await until(() => tab.editor.locator(".pl-head").allTextContents(), ["fact"]);
  assert.equal(await tab.ask("fact(N)"), "N = 42.");
});

pageTest("a local file is decoded as the command decodes it, and overwrites nothing", async (visitor) => {
  const tab = await visitor.open();
  const text = "city('Zürich').\r\ncity(bern).\r\n";
  await tab.upload({
    "marked.pl": `\uFEFF${text}`,
    "wide.pl": Buffer.from(`\uFEFF${text}`, "utf16le"),
    "old.pl": Buffer.from(text, "latin1"),
  });
  for (const name of ["marked.pl", "wide.pl", "old.pl"]) {
    await tab.press(name);
    assert.equal(await tab.text(), "city('Zürich').\ncity(bern).\n", name);
  }
  await tab.upload({ "old.pl": "other.\n", "essay.pl": "{\\rtf1\\ansi city(bern).}" });
  assert.match(await tab.notice(), /this one is old-2\.pl.*essay\.pl/s);
  assert.deepEqual(await tab.names(), ["jugs.pro", "marked.pl", "wide.pl", "old.pl", "old-2.pl"]);
});
