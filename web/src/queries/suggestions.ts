// The queries that the current file suggests, in comments such as `% ?- play.`

import { button, part } from "../dom.ts";
import type { Workspace } from "../storage/workspace.ts";

const MOST = 8;

export function suggestionsIn(text: string): string[] {
  const queries = Array.from(text.matchAll(/^%+[ \t]*\?-[ \t]*(\S.*\.)[ \t]*$/gm), ([, query = ""]) => query);
  return [...new Set(queries)].slice(0, MOST);
}

export function showSuggestions(workspace: Workspace, run: (query: string) => void): void {
  const list = part("suggestions", HTMLElement);
  let drawn: string | undefined;

  function draw(): void {
    const queries = suggestionsIn(workspace.current.text);
    if (queries.join("\n") === drawn) return;
    drawn = queries.join("\n");
    list.replaceChildren(...queries.map((query) => button(query, () => run(query), { title: query })));
    part("try", HTMLElement).hidden = queries.length === 0;
  }

  workspace.watch(draw);
  draw();
}
