// Drives dist/hornlet.html in headless Chromium, finding things by their roles and labels as a screen reader does.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { after, before, test } from "node:test";

import { type Browser, type BrowserContext, type BrowserContextOptions, chromium, type Locator, type Page } from "playwright-core";

export const ADDRESS = new URL("../dist/hornlet.html", import.meta.url).href;

export const FAMILY = `parent(ann, bob).
parent(bob, pat).
parent(bob, liz).

grandparent(X, Z) :-
    parent(X, Y),
    parent(Y, Z).
`;

/** Only a test that is failing waits this long. */
const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 60_000);

let browser: Browser;
before(async () => (browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium" })));
after(() => browser.close());

/** A browser with nothing stored in it. */
export class Visitor {
  readonly context: BrowserContext;

  constructor(context: BrowserContext) {
    this.context = context;
  }

  async open(fragment = ""): Promise<Tab> {
    const tab = new Tab(await this.context.newPage());
    await tab.page.goto(ADDRESS + fragment);
    await tab.started();
    return tab;
  }

  /** Stores records, as an earlier visit would have. */
  async store(records: Record<string, string>): Promise<void> {
    const page = await this.context.newPage();
    await page.goto(new URL("../package.json", import.meta.url).href);
    await page.evaluate((records) => {
      for (const [key, text] of Object.entries(records)) localStorage.setItem(key, text);
    }, records);
    await page.close();
  }
}

/** A test in which the page must also raise no error, and request nothing. */
export function pageTest(name: string, body: (visitor: Visitor) => Promise<void>, options: BrowserContextOptions = {}): void {
  test(name, async () => {
    const context = await browser.newContext({ offline: true, ...options });
    const faults: string[] = [];
    context.setDefaultTimeout(PATIENCE_MS);
    context.on("weberror", (error) => faults.push(String(error.error())));
    context.on("request", (request) => {
      if (!request.isNavigationRequest() && !/^(blob|data):/.test(request.url())) faults.push(`requested ${request.url()}`);
    });
    try {
      await body(new Visitor(context));
      assert.deepEqual(faults, []);
    } finally {
      await context.close();
    }
  });
}

/** Waits for something that the page will come to show. */
export async function until<Value>(read: () => Promise<Value>, expected: NoInfer<Value> | RegExp): Promise<void> {
  for (const start = Date.now(); ; await new Promise((resolve) => setTimeout(resolve, 20))) {
    const value = await read();
    try {
      if (expected instanceof RegExp) assert.match(String(value), expected);
      else assert.deepEqual(value, expected);
      return;
    } catch (error) {
      if (Date.now() - start > PATIENCE_MS) throw error;
    }
  }
}

export class Tab {
  readonly page: Page;
  readonly editor: Locator;
  readonly query: Locator;
  readonly notices: Locator;
  /** The latest query in the transcript. */
  readonly entry: Locator;

  constructor(page: Page) {
    this.page = page;
    this.editor = page.getByRole("textbox", { name: "Program", exact: true });
    this.query = page.getByRole("region", { name: "Queries" }).getByRole("textbox", { name: "Query", exact: true });
    this.notices = page.locator("#notices");
    this.entry = page.locator(".entry").last();
  }

  readonly output = async (): Promise<string> => (await this.entry.locator(".text").textContent()) ?? "";
  readonly text = async (): Promise<string> => (await this.editor.locator(".cm-line").allTextContents()).join("\n");
  readonly names = (): Promise<string[]> => this.page.locator("#tabs [aria-current]").allTextContents();
  readonly current = (): Promise<string> => this.page.locator("#tabs [aria-current=true]").innerText();
  readonly notice = (): Promise<string> => this.notices.innerText();
  readonly stored = (): Promise<Record<string, string>> =>
    this.page.evaluate(() => Object.fromEntries(Object.entries<string>(localStorage)));

  async press(name: string | RegExp, within: Locator | Page = this.page): Promise<void> {
    await within.getByRole("button", { name, exact: true }).click();
  }

  async choose(menu: string, item: string | RegExp): Promise<void> {
    await this.press(menu);
    await this.press(item, this.page.getByRole("group", { name: menu, exact: true }));
  }

  async keys(...keys: string[]): Promise<void> {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /** Opens files from the disk. */
  async upload(files: Record<string, string | Buffer>): Promise<void> {
    const chosen = Object.entries(files).map(([name, text]) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) }));
    await this.page.locator("#picker").setInputFiles(chosen);
    await until(() => this.page.locator("#picker").inputValue(), "");
  }

  async write(text: string, where: Locator = this.editor): Promise<void> {
    await where.focus();
    await this.keys("ControlOrMeta+a", "Backspace");
    await this.page.keyboard.insertText(text);
  }

  async start(query: string): Promise<void> {
    await this.write(query, this.query);
    await this.keys("Enter");
  }

  /** Waits for the latest query to end, and gives what it printed. */
  async ended(): Promise<string> {
    await this.entry.locator("footer").waitFor();
    return (await this.output()).trimEnd();
  }

  async ask(query: string): Promise<string> {
    await this.start(query);
    return this.ended();
  }

  async downloaded(act: () => Promise<void>): Promise<{ name: string; text: string }> {
    const [download] = await Promise.all([this.page.waitForEvent("download"), act()]);
    return { name: download.suggestedFilename(), text: await readFile(await download.path(), "utf8") };
  }

  async reload(): Promise<void> {
    await this.page.reload();
    await this.started();
  }

  async started(): Promise<void> {
    await this.page.locator("body:not(.starting), .notice:has-text('could not start')").first().waitFor();
    assert.doesNotMatch(await this.notice(), /could not start/);
  }
}
