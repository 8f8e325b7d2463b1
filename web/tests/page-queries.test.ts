import assert from "node:assert/strict";

import { FAMILY, pageTest, type Tab, until } from "./page.ts";

const marked = (tab: Tab): Promise<string[]> => tab.editor.locator(".current-clause").allTextContents();
const goals = (tab: Tab): Promise<string> => tab.page.getByRole("complementary", { name: "Goals" }).innerText();

pageTest("answers come by next, all and stop, and earlier queries by the arrow keys", async (visitor) => {
  const tab = await visitor.open();
  await tab.start("?- between(1, 5, X).");
  await tab.press("Next");
  await until(tab.output, "X = 1 ;\nX = 2");
  await tab.keys(";");
  await until(tab.output, /X = 3$/);
  await tab.press("All");
  assert.equal(await tab.ended(), "X = 1 ;\nX = 2 ;\nX = 3 ;\nX = 4 ;\nX = 5.");

  await tab.start("member(Y, [a, b])");
  await until(tab.output, "Y = a");
  await tab.press("Stop");
  assert.equal(await tab.ended(), "Y = a .");

  await tab.start("member(Z, [c, d])");
  await until(tab.output, "Z = c");
  await tab.page.keyboard.type("atom(a)\n");
  assert.equal(await tab.ended(), "true.");
  assert.equal((await tab.page.locator(".entry .text").nth(2).innerText()).trim(), "Z = c .");

  await tab.page.keyboard.type("X");
  await tab.keys("ArrowUp", "ArrowUp");
  assert.equal(await tab.query.innerText(), "member(Z, [c, d])");
  await tab.keys("ArrowDown", "ArrowDown");
  assert.equal(await tab.query.innerText(), "X");
});

pageTest("a query runs on the text in the editor, and a place in a message leads there", async (visitor) => {
  const tab = await visitor.open();
  await tab.upload({ "size.pl": "size([], 0).\nsize([_|T], N) :- N is M + 1, size(T, M).\n" });
  assert.match(await tab.ask("size([a], N)"), /^error: `N is M \+ 1` needs a value for `M`/);
  await tab.press("jugs.pro");
  await tab.entry.getByRole("link", { name: "size.pl:2:24" }).click();
  await tab.page.keyboard.type("^");
  assert.match(await tab.text(), /N is \^M/);
  await tab.write("size(List, N) :- length(List, N).\n");
  await tab.keys("ControlOrMeta+Enter");
  assert.match(await tab.ended(), /N = 1\.$/);
});

pageTest("a program's questions are answered in place, so a game can be played", async (visitor) => {
  const tab = await visitor.open();
  const reply = tab.entry.getByRole("textbox", { name: "Input for the program" });
  await tab.start("write('Name? '), read(A), read(B), get_single_char(C)");
  await reply.waitFor();
  await tab.page.keyboard.insertText("f(1,\n2).\n");
  await tab.keys("Control+d");
  await until(() => tab.page.locator("#status").innerText(), "Press a key.");
  await tab.keys("y");
  assert.match(await tab.ended(), /^Name\? .*f\(1,\n.*A = f\(1, 2\),\nB = end_of_file,\nC = 121\.$/s);

  await tab.choose("Examples", /^tictactoe/);
  await tab.press("play.");
  await reply.waitFor();
  await tab.page.keyboard.insertText("ten\n1\n2\n3\n4\n5\n6\n7\n8\n9\n");
  assert.match(await tab.ended(), /Your move: ten\nPlease type one of .*I play.*(I win|You win|draw)/s);
});

pageTest("the tracer steps by keys and buttons, marks the clause and shows the stack", async (visitor) => {
  const tab = await visitor.open();
  await tab.upload({ "family.pl": FAMILY });
  await tab.write("grandparent(ann, Who)", tab.query);
  await tab.press("Trace");
  await until(() => marked(tab), ["grandparent(X, Z) :-", "    parent(X, Y),", "    parent(Y, Z)."]);
  await tab.keys("Enter", "c");
  await tab.press("Creep");
  await until(() => goals(tab), /Call \(2\) parent\(bob, Who\).*\(1\) grandparent\(ann, Who\).*X = ann\nZ = Who\nY = bob/s);
  assert.deepEqual(await marked(tab), ["parent(bob, pat)."]);
  await tab.keys("f");
  await until(tab.output, /Fail: \(2\) parent\(bob, Who\)/);
  await tab.press("No debug");
  assert.match(await tab.ended(), /false\.$/);
  assert.deepEqual(await marked(tab), []);
  assert.equal(await tab.page.locator("#stack").isVisible(), false);

  await tab.press("jugs.pro");
  await tab.start("trace, bfs(jugs(0,0), jugs(2,0), _)");
  await until(tab.current, "search.pro");
  await until(() => marked(tab), /^bfs\(/);
  await tab.page.getByRole("heading", { name: "Queries on jugs.pro" }).waitFor();
  await tab.keys("a");
  await tab.ended();
  assert.deepEqual([await tab.current(), await tab.names()], ["jugs.pro", ["jugs.pro", "family.pl"]]);
});

pageTest("a spy point is set in the gutter, and moves with its clause", async (visitor) => {
  const tab = await visitor.open();
  await tab.upload({ "family.pl": FAMILY });
  const gutter = tab.page.locator(".cm-lineNumbers");
  await gutter.getByText("4", { exact: true }).click();
  assert.equal(await tab.page.locator(".spy-point").count(), 0);
  await gutter.getByText("6", { exact: true }).click();
  await tab.editor.focus();
  await tab.keys("ControlOrMeta+Home");
  await tab.page.keyboard.insertText("top :- parent(ann, _), grandparent(ann, pat), !.\n\n\n");
  await tab.start("top");
  await until(tab.output, /^(%.*\n)*\* +Call: \(2\) grandparent\(ann, pat\)/);
  await tab.keys("Escape");
  await tab.ended();

  await tab.editor.getByText("grandparent", { exact: true }).last().click();
  await tab.keys("F9");
  assert.equal(await tab.ask("top"), "true.");
});

pageTest("a finished query offers why, why not and a search tree, which pans, zooms and downloads", async (visitor) => {
  const tab = await visitor.open();
  await tab.upload({ "family.pl": FAMILY });
  const first = tab.page.locator(".entry").first();
  await tab.ask("parent(ann, X), grandparent(X, _). % none");
  await tab.press("Why not", first);
  assert.match(await tab.ended(), /no clause of parent\/2 matches/);
  await tab.press("Search tree", first);
  const image = tab.entry.getByRole("img");
  const box = async (): Promise<{ x: number; y: number; width: number }> => (await image.boundingBox()) ?? assert.fail();
  await until(() => image.evaluate((shown: HTMLImageElement) => shown.naturalWidth > 0), true);
  const fitted = await box();
  for (let times = 0; times < 4; times++) await tab.press("Zoom in");
  const zoomed = await box();
  assert.ok(zoomed.width > fitted.width * 3);
  const pane = (await tab.entry.locator(".pane").boundingBox()) ?? assert.fail();
  await tab.page.mouse.move(pane.x + 100, pane.y + 50);
  await tab.page.mouse.down();
  await tab.page.mouse.move(pane.x + 60, pane.y + 50, { steps: 2 });
  await tab.page.mouse.up();
  assert.equal(Math.round(zoomed.x - (await box()).x), 40);
  await tab.press("Fit");
  assert.equal((await box()).width, fitted.width);
  const { name, text } = await tab.downloaded(() => tab.press("Download search-tree.svg"));
  assert.equal(name, "search-tree.svg");
  assert.match(text, /^<svg.*grandparent\(bob, _\)/s);

  await tab.ask("grandparent(ann, liz)");
  await tab.press("Why", tab.entry);
  assert.match(await tab.ended(), /grandparent\(ann, liz\) +family.pl:5\n├─ parent\(ann, bob\)/);
  await tab.ask("tell('out.csv'), writeln('é,1'), told");
  assert.deepEqual(await tab.downloaded(() => tab.press(/^Download out.csv/)), { name: "out.csv", text: "é,1\n" });
});

pageTest("no text becomes HTML, no picture runs a script, and the policy forbids the network", async (visitor) => {
  const tab = await visitor.open();
  const html = "<b id=made onclick=x>bold<b>";
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" id="made" width="9" height="9" onload="localStorage.ran=1"/>`;
  await tab.upload({ [`${html}.pl`]: `% ?- '${html}'.\np('${html}') :- '${html}'(1).\n` });
  await until(() => tab.page.locator("#problems").innerText(), /<b id=made/);
  assert.match(await tab.ask(`write('${html}'), tell('a.svg'), write('${svg}'), told, p(_)`), /<b id=made.*error.*<b id=made/s);
  await until(() => tab.entry.getByRole("img").evaluate((image: HTMLImageElement) => image.naturalWidth), 9);
  assert.equal(await tab.page.locator("#made").count(), 0);
  assert.equal((await tab.stored()).ran, undefined);
  // An address that needs no network fails only because of the policy.
  assert.equal(await tab.page.evaluate(() => fetch("data:,").then(() => "fetched", () => "refused")), "refused");
});

pageTest("an endless query shows its output, is capped and stops, and the database is kept", async (visitor) => {
  const tab = await visitor.open();
  await tab.start("assertz(kept(1)), writeln(begun), repeat, fail");
  await until(tab.output, "begun\n");
  await until(() => tab.page.locator("#status").innerText(), /Running… [\d,]+ inferences/);
  await tab.press("Stop");
  await tab.ended();

  for (const flood of ["between(1, inf, N), writeln(N)", "repeat, write('🦉x')", "repeat, ansi_format([bold], a, []), write(b)"]) {
    await tab.start(`${flood}, fail`);
    await tab.entry.getByText(/characters of output are left out|too much output/).first().waitFor();
    await tab.keys("Escape");
    const output = await tab.ended();
    assert.ok(output.length < 500_000, flood);
    assert.doesNotMatch(output, /\p{Surrogate}/u);
  }
  assert.equal(await tab.ask("kept(X)"), "X = 1.");
  await tab.press("Load");
  assert.match(await tab.ask("kept(X)"), /^error: .*kept\/1/);
});

pageTest("Run with no query loads the file, and so runs a Turbo Prolog program", async (visitor) => {
  const tab = await visitor.open();
  await tab.upload({
    "lab1.pro": `predicates
  mark(symbol, integer)
clauses
  mark(ida, 7).
goal
  write("Name? "), readln(Name), mark(Name, Mark), write(Name, " has ", Mark), nl.
`,
  });
  await until(() => tab.page.locator("#problems").innerText(), "No problems found · lab1.pro is read as Turbo Prolog");
  for (const button of ["Run", "Load"]) {
    await tab.press(button);
    await tab.entry.getByRole("textbox").fill("ida\n");
    assert.match(await tab.ended(), /Name\? ida\nida has 7$/);
  }
  assert.equal(await tab.ask("mark(ida, N), N <> 8"), "N = 7.");
  await tab.press("Search tree", tab.entry);
  await tab.entry.getByRole("img").waitFor();

  await tab.editor.getByText("ida", { exact: true }).click();
  await tab.keys("F9");
  await tab.start("mark(Who, 7)");
  await until(() => marked(tab), ["  mark(ida, 7)."]);
});

pageTest("running out of memory is a message, and after a trap there is a new engine", async (visitor) => {
  const tab = await visitor.open();
  assert.match(await tab.ask("length(L, 900000000)"), /^error: .*memory/);
  await tab.start("writeln(begun), repeat, fail");
  await until(tab.output, "begun\n");
  // No program is known to cause a trap, so the workers are made to report one.
  await Promise.allSettled(tab.page.workers().map((worker) => worker.evaluate(() => postMessage({ kind: "trap", reason: "a trap" }))));
  assert.match(await tab.ended(), /error: a trap\nA new engine has been started/);
  assert.equal(await tab.ask("once(capacity(large, C))"), "C = 4.");
});
