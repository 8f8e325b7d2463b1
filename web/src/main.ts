// Puts the page together.

import { onClick, part } from "./dom.ts";
import { Editor } from "./editor/editor.ts";
import { Help } from "./editor/help.ts";
import { showProblems } from "./editor/problems.ts";
import { showTabs } from "./editor/tabs.ts";
import { readCatalogue, startProlog } from "./engine/browser.ts";
import { setUpExamples } from "./frame/examples.ts";
import { setUpFiles } from "./frame/files.ts";
import { setUpMenus } from "./frame/menus.ts";
import { notify, reportHealth } from "./frame/notices.ts";
import { openLink, setUpSharing } from "./frame/share.ts";
import { setUpView } from "./frame/view.ts";
import { Queries } from "./queries/queries.ts";
import { showSuggestions, suggestionsIn } from "./queries/suggestions.ts";
import { History } from "./storage/history.ts";
import { Settings } from "./storage/settings.ts";
import { Store } from "./storage/store.ts";
import { Workspace } from "./storage/workspace.ts";

async function start(): Promise<void> {
  const prolog = startProlog();
  const store = new Store(reportHealth);
  const [settings, history] = [new Settings(store), new History(store)];
  setUpView(settings);

  const { version, programs, predicates } = await readCatalogue();
  const workspace = new Workspace(store, programs, (text) => notify(text, { text, isWarning: true }));
  workspace.show(settings.get("file") ?? "");
  workspace.watch(() => {
    settings.set("file", workspace.current.name);
    // Deleting a file may have made room.
    settings.store();
    history.store();
  });

  const help = new Help(predicates);
  const editor = new Editor(workspace, help);
  const queries = new Queries({ prolog, workspace, editor, help, history, settings });
  const { box } = queries;
  showTabs(workspace);
  showProblems(prolog, workspace, editor.view, help);
  showSuggestions(workspace, box, (query) => queries.run(query));
  setUpMenus();
  setUpExamples(programs, workspace, box);
  setUpFiles(workspace, editor, prolog);
  setUpSharing(workspace, box, history);
  part("version", HTMLElement).textContent = version;
  onClick("help", () => part("manual", HTMLDialogElement).showModal());

  box.text = settings.get("query") ?? "";
  await openLink(workspace, box, history);
  addEventListener("hashchange", () => void openLink(workspace, box, history));
  if (box.text === "" && history.queries.length === 0) box.text = suggestionsIn(workspace.current.text)[0] ?? "";
  document.body.classList.remove("starting");
  box.offerFocus();
  await prolog.started;
}

function fail(what: string, reason: unknown): void {
  notify("failure", { text: `${what}: ${String(reason)}`, isWarning: true });
}

addEventListener("unhandledrejection", ({ reason }) => fail("Something went wrong", reason));

start().catch((reason: unknown) => fail("Hornlet could not start in this browser", reason));
