// The menu of bundled programs.

import { button, element, part } from "../dom.ts";
import type { Program } from "../engine/protocol.ts";
import type { QueryBox } from "../queries/box.ts";
import { suggestionsIn } from "../queries/suggestions.ts";
import type { Workspace } from "../storage/workspace.ts";
import { say } from "./notices.ts";

export function setUpExamples(programs: readonly Program[], workspace: Workspace, box: QueryBox): void {
  function open(program: Program): void {
    const { name, text } = program;
    workspace.show(name);
    const own = workspace.current;
    box.text = suggestionsIn(own.text)[0] ?? "";
    box.offerFocus();
    if (own.text === text) return;
    const aside = workspace.freeName(name);
    say(`This is your own ${name}, which differs from the bundled one.`, [
      `Rename it ${aside}, and open the original`,
      () => {
        if (workspace.rename(own, aside)) open(program);
      },
    ]);
  }

  // Those that suggest no query are tools for other programs.
  const examples = programs.filter(({ text, isPart }) => !isPart && suggestionsIn(text).length > 0);
  part("examples", HTMLElement).append(
    ...examples.map((program) => {
      const item = button(element("strong", {}, program.name), () => open(program));
      item.append(" ", element("small", {}, program.summary));
      return item;
    }),
  );
}
