// The tracer's stack: the goal at which it has stopped and those that wait for it, each with its bindings.

import { element, part } from "../dom.ts";
import type { Frame, Place, TracerStop } from "../engine/protocol.ts";
import { counted } from "../words.ts";
import { placeLink } from "./output.ts";

export function showStack({ port, stack }: TracerStop, goTo: (place: Place) => void): void {
  const item = ({ depth, goal, clause, bindings }: Frame, index: number): HTMLElement =>
    element(
      "li", {},
      element(
        "div", { class: "goal" },
        index === 0 ? element("strong", { "data-port": port }, `${port} `) : "",
        element("span", { class: "dim" }, `(${depth}) `),
        `${goal} `,
        clause ? placeLink(`${clause.file}:${clause.line}`, clause, goTo, "dim") : "",
      ),
      ...bindings.map((binding) => element("div", { class: "binding" }, binding)),
    );
  const unlisted = (stack[0]?.depth ?? 0) - stack.length;
  const rest = unlisted > 0 ? element("li", { class: "dim" }, `and ${counted(unlisted, "more goal")}`) : "";
  part("goals", HTMLElement).replaceChildren(...stack.map(item), rest);
  part("stack", HTMLElement).hidden = false;
}

export function hideStack(): void {
  part("stack", HTMLElement).hidden = true;
}
