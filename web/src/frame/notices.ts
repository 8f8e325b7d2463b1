// The notices under the menu bar.

import { button, download, element, part } from "../dom.ts";
import type { Health } from "../storage/store.ts";
import { counted } from "../words.ts";

export interface Notice {
  readonly text: string;
  readonly isWarning?: boolean;
  readonly action?: readonly [label: string, act: () => void];
}

const shown = new Map<string, HTMLElement>();

/** Shows a notice in place of the last one on its topic, or with none takes that away. */
export function notify(topic: string, notice: Notice | undefined): void {
  shown.get(topic)?.remove();
  shown.delete(topic);
  if (!notice) return;
  const { text, isWarning, action } = notice;
  const dismiss = (): void => notify(topic, undefined);
  const act = (): void => {
    if (!isWarning) dismiss();
    action?.[1]();
  };
  const made = element(
    "div", isWarning ? { class: "notice warning", role: "alert" } : { class: "notice" },
    element("p", {}, text),
    action ? button(action[0], act) : "",
    button("×", dismiss, { class: "close", "aria-label": "Dismiss" }),
  );
  shown.set(topic, made);
  part("notices", HTMLElement).append(made);
}

export function say(text: string, action?: Notice["action"]): void {
  notify("news", { text, action });
}

const FAILURES = {
  refused: "This browser refuses to store anything for this page, so your work will be gone when you close it. "
    + "Download the files that you want to keep.",
  full: "The browser’s storage is full, so your latest changes are not stored. "
    + "Download the files that you want to keep, and delete those that you no longer need.",
};

export function reportHealth({ failure, unreadable }: Health): void {
  notify("storage", failure && { text: FAILURES[failure], isWarning: true });
  const rescue = (): void => download("hornlet-records.json", JSON.stringify(Object.fromEntries(unreadable), null, 2));
  notify("unreadable", unreadable.size === 0 ? undefined : {
    text: `This page cannot read ${counted(unreadable.size, "stored record")}. A record may be damaged, or from a later `
      + "version of Hornlet. Nothing has been overwritten.",
    isWarning: true,
    action: ["Download the records", rescue],
  });
}
