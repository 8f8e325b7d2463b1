// The row of open files.

import { button, element, part } from "../dom.ts";
import type { OpenFile, Workspace } from "../storage/workspace.ts";

export function showTabs(workspace: Workspace): void {
  const row = part("tabs", HTMLElement);
  let drawn = "";

  function tab(file: OpenFile): HTMLElement {
    const name = button(file.name, () => workspace.show(file.name), { "aria-current": String(file === workspace.current) });
    if (!file.isBundled) return element("li", {}, name);
    name.title = "A bundled program. Edit it, and it becomes a file of your own.";
    const close = button("×", () => workspace.remove(file), { class: "close", "aria-label": `Close ${file.name}` });
    return element("li", { class: "bundled" }, name, ...(workspace.open.length > 1 ? [close] : []));
  }

  function draw(): void {
    const wanted = JSON.stringify([workspace.current.name, workspace.open.map((file) => [file.name, file.isBundled])]);
    if (wanted === drawn) return;
    drawn = wanted;
    const hadFocus = row.contains(document.activeElement);
    row.replaceChildren(...workspace.open.map(tab));
    const current = row.querySelector<HTMLElement>("[aria-current=true]");
    current?.parentElement?.scrollIntoView({ block: "nearest", inline: "nearest" });
    if (hadFocus) current?.focus();
    document.title = `${workspace.current.name} – Hornlet`;
  }

  workspace.watch(draw);
  draw();
}
