// The queries that the current file suggests, in comments such as `% ?- play.`

import { button, part } from "../dom.ts";
import type { Workspace } from "../storage/workspace.ts";
import type { QueryBox } from "./box.ts";

const MOST = 8;

export function suggestionsIn(text: string): string[] {
  const queries = Array.from(text.matchAll(/^%+[ \t]*\?-[ \t]*(\S.*\.)[ \t]*$/gm), ([, query = ""]) => query);
  return [...new Set(queries)].slice(0, MOST);
}

export function showSuggestions(workspace: Workspace, box: QueryBox, run: (query: string) => void): void {
  const list = part("suggestions", HTMLElement);
  let drawn: string[] = [];

  function choose(query: string): void {
    if (drawn.includes(box.text)) box.text = "";
    run(query);
  }

  function draw(): void {
    const queries = suggestionsIn(workspace.current.text);
    if (queries.join("\n") === drawn.join("\n")) return;
    // One that waits in the box goes with the text that suggested it.
    if (drawn.includes(box.text) && !queries.includes(box.text)) box.text = queries[0] ?? "";
    drawn = queries;
    list.replaceChildren(...queries.map((query) => button(query, () => choose(query), { title: query })));
    part("try", HTMLElement).hidden = queries.length === 0;
  }

  workspace.watch(draw);
  draw();
}
