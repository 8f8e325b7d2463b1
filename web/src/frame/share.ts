// Making a link, and opening one.

import { element, onClick, part } from "../dom.ts";
import type { SourceFile } from "../engine/protocol.ts";
import type { QueryBox } from "../queries/box.ts";
import type { History } from "../storage/history.ts";
import { LinkError, pack, unpack } from "../storage/link.ts";
import { numbered } from "../storage/names.ts";
import { withPlainLineEnds, type Workspace } from "../storage/workspace.ts";
import { notify } from "./notices.ts";

export function setUpSharing(workspace: Workspace, box: QueryBox, history: History): void {
  const dialog = part("sharing", HTMLDialogElement);
  const [query, link] = [part("shared-query", HTMLTextAreaElement), part("link", HTMLInputElement)];
  const [remark, copy] = [part("link-remark", HTMLElement), part("copy", HTMLButtonElement)];

  onClick("share", () => {
    const { files, current: { name: program } } = workspace;
    const needed = neededBy(program, files);
    const ticks = files.map((file) => {
      const tick = element("input", { type: "checkbox" });
      tick.checked = needed.has(file.name);
      tick.disabled = file.name === program;
      return { file, tick };
    });
    const list = part("shared-files", HTMLElement);
    list.replaceChildren(...ticks.map(({ file, tick }) => element("label", {}, tick, file.name)));
    list.hidden = files.length === 0;
    part("shared-program", HTMLElement).textContent = program;
    query.value = box.text.trim() || (history.queries[0] ?? "");

    let edits = 0;
    async function update(): Promise<void> {
      const edit = ++edits;
      const chosen = ticks.filter(({ tick }) => tick.checked).map(({ file }) => file);
      const made = await pack({ files: chosen, program, query: query.value }).catch(linkError);
      if (edit !== edits) return;
      copy.disabled = made instanceof LinkError;
      link.value = made instanceof LinkError ? "" : new URL(made, location.href).href;
      remark.textContent =
        made instanceof LinkError ? made.message
        : location.protocol === "file:" ? "This page is a file on your computer. Others can put the part from # onwards after the address of their own copy."
        : "";
    }
    link.value = "";
    dialog.oninput = () => void update();
    void update();
    dialog.showModal();
  });

  link.addEventListener("focus", () => link.select());
  onClick("copy", () => {
    link.focus();
    // There is no clipboard on a page that is served without HTTPS.
    Promise.resolve().then(() => navigator.clipboard.writeText(link.value)).then(
      () => (remark.textContent = "The link is copied."),
      () => (remark.textContent = "The link is selected, for you to copy."),
    );
  });
}

/** Opens the link in the address bar, if there is one. */
export async function openLink(workspace: Workspace, box: QueryBox, history: History): Promise<void> {
  const shared = await unpack(location.hash).catch(linkError);
  if (shared instanceof LinkError) notify("link", { text: `${shared.message} Nothing was opened.`, isWarning: true });
  if (shared instanceof LinkError || !shared) return;

  const files = shared.files.map(({ name, text }) => ({ name, text: withPlainLineEnds(text) }));
  const folder = folderFor(files, workspace);
  for (const { name, text } of files) {
    if (workspace.text(folder + name) === undefined) workspace.add(folder + name, text);
  }
  const isShown = workspace.show(folder + shared.program) || workspace.show(shared.program);
  const draft = box.text.trim();
  if (draft !== "" && draft !== shared.query) history.add(draft);
  box.text = shared.query;
  const text = [
    isShown ? `The link has opened ${workspace.current.name}.` : `The link is for ${shared.program}, which is not here.`,
    ...(folder ? [`Its files are in the folder ${folder}, since a name was in use.`] : []),
    "Nothing has been run.",
  ].join(" ");
  notify("link", { text, isWarning: !isShown });
  // Otherwise a reload would open it again, beside the edits that have been made to it.
  if (workspace.isStored) window.history.replaceState(null, "", location.href.replace(/#.*/s, ""));
}

/** Where a link's files can go together, and so still consult each other, without overwriting or hiding any. */
function folderFor(files: readonly SourceFile[], workspace: Workspace): string {
  for (let number = 0; ; number++) {
    const folder = number === 0 ? "" : `${numbered("shared", number)}/`;
    const fits = ({ name, text }: SourceFile): boolean => {
      const present = workspace.text(folder + name);
      return present === undefined ? !workspace.isTaken(folder + name) : present === text;
    };
    if (files.every(fits)) return folder;
  }
}

/** The program, and each file whose name is mentioned in a directive or a quoted text of one that is needed. */
function neededBy(program: string, files: readonly SourceFile[]): Set<string> {
  const needed = new Set([program]);
  for (const wanted of needed) {
    const text = files.find(({ name }) => name === wanted)?.text ?? "";
    const mentions = text.match(/^\s*:-[^]*?\.(?=\s|$)|'[^'\n]*'|"[^"\n]*"/gm)?.join(" ") ?? "";
    const words = new Set(mentions.split(/[\s/,()[\]'"]+/));
    for (const { name } of files) {
      const base = name.slice(name.lastIndexOf("/") + 1);
      if (words.has(base) || words.has(base.replace(/\.(pl|pro)$/i, ""))) needed.add(name);
    }
  }
  return needed;
}

function linkError(error: unknown): LinkError {
  if (error instanceof LinkError) return error;
  throw error;
}
