import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

import type axe from "axe-core";

import { ADDRESS, FAMILY, pageTest, type Tab, until } from "./page.ts";

const AXE = readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");

/** What axe finds against the guidelines for accessibility, contrast and labels among them. */
async function barriers({ page }: Tab): Promise<string[]> {
  await page.evaluate(AXE);
  const { violations } = await page.evaluate(() =>
    (window as unknown as { axe: typeof axe }).axe.run({ runOnly: ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"] }));
  return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
}

for (const [colorScheme, viewport] of [["light", { width: 1440, height: 900 }], ["dark", { width: 320, height: 640 }]] as const) {
  pageTest(`the ${colorScheme} page is accessible, and fits ${viewport.width} pixels`, async (visitor) => {
    const tab = await visitor.open();
    await tab.upload({ "family.pl": FAMILY });
    await tab.ask("a_query_with_a_name_that_is_far_too_long_for_one_line_of_a_phone(X), grandparent(X)");
    await tab.start("trace, grandparent(ann, Who)");
    await tab.press("Creep");
    await until(tab.output, /Call: \(2\)/);
    assert.deepEqual(await barriers(tab), []);
    for (const control of await tab.page.locator(":is(#bar, #controls, #ask) button:visible").all()) {
      const { x, y, width, height } = (await control.boundingBox()) ?? assert.fail();
      assert.ok(x >= 0 && x + width <= viewport.width && y + height <= viewport.height, await control.innerText());
    }
    assert.ok(await tab.page.locator("#transcript").evaluate((it) => it.scrollWidth <= it.clientWidth && it.clientHeight > 80));
  }, { colorScheme, viewport });
}

pageTest("the keyboard reaches every control and leaves the editor, and the view is remembered", async (visitor) => {
  const tab = await visitor.open();
  const focused = (): Promise<string> =>
    tab.page.evaluate(() => document.activeElement?.ariaLabel ?? document.activeElement?.textContent ?? "");
  const reached = [];
  await tab.page.getByRole("button", { name: "File", exact: true }).focus();
  for (let name; (name = await focused()) !== "Trace" && reached.length < 30; reached.push(name)) {
    await tab.keys(...(name === "Program" ? ["Escape", "Tab"] : ["Tab"]));
  }
  for (const name of ["Examples", "Share", "jugs.pro", "Program", "Size of the editor", "Transcript", "Query", "Run"]) {
    assert.ok(reached.includes(name), name);
  }

  const look = (): Promise<string[]> =>
    tab.page.evaluate(() => [getComputedStyle(document.body).backgroundColor, getComputedStyle(document.documentElement).fontSize]);
  assert.deepEqual(await look(), ["rgb(255, 255, 255)", "16px"]);
  await tab.page.getByRole("button", { name: "View" }).press("Enter");
  await until(focused, "Larger text");
  await tab.keys("Enter", "ArrowUp", "Enter");
  await tab.reload();
  assert.deepEqual(await look(), ["rgb(24, 27, 31)", "18.4px"]);
});

pageTest("a file whose download was cut short says that it cannot start", async ({ context }) => {
  const [page, whole] = [await context.newPage(), readFileSync(new URL(ADDRESS), "utf8")];
  for (const end of [whole.indexOf('<template id="catalogue">'), whole.length - 100_000]) {
    await page.route("https://hornlet.test/", (route) => route.fulfill({ contentType: "text/html", body: whole.slice(0, end) }));
    await page.goto("https://hornlet.test/");
    await until(() => page.locator("#notices").innerText(), /could not start/);
  }
});
