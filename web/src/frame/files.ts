// The File menu, and files that are dropped on the page.

import { download, onClick, part } from "../dom.ts";
import type { Editor } from "../editor/editor.ts";
import type { Prolog } from "../engine/client.ts";
import { faultIn } from "../storage/names.ts";
import { withPlainLineEnds, type Workspace } from "../storage/workspace.ts";
import { inBytes } from "../words.ts";
import { notify, say } from "./notices.ts";

const MOST_BYTES = 10_000_000;

export function setUpFiles(workspace: Workspace, editor: Editor, prolog: Prolog): void {
  const picker = part("picker", HTMLInputElement);
  const save = (): void => download(workspace.current.name, workspace.current.text);

  /** Gives what there is to say about it. */
  async function openOne(file: File): Promise<readonly string[]> {
    const fault = file.size > MOST_BYTES ? `A file may have at most ${inBytes(MOST_BYTES)}.` : faultIn(file.name);
    if (fault) return [`${file.name} was not opened. ${fault}`];
    const bytes = await file.arrayBuffer().catch(() => undefined);
    if (!bytes) return [`${file.name} could not be read.`];
    const { text: decoded, messages } = await prolog.decode(file.name, new Uint8Array(bytes));
    if (decoded === null) return messages;
    const text = withPlainLineEnds(decoded);
    if (workspace.text(file.name) === text) {
      workspace.show(file.name);
      return messages;
    }
    const { name } = workspace.add(file.name, text);
    return name === file.name ? messages : [...messages, `You have another ${file.name}, so this one is ${name}.`];
  }

  async function open(files: readonly File[]): Promise<void> {
    const remarks = [];
    for (const file of files) remarks.push(...(await openOne(file)));
    notify("opened", remarks.length > 0 ? { text: remarks.join("\n"), isWarning: true } : undefined);
  }

  function create(): void {
    askName("New file", workspace.freeName("program.pl"), workspace, (name) => {
      workspace.add(name, "");
      editor.view.focus();
    });
  }

  onClick("new", create);
  onClick("add", create);
  onClick("open", () => picker.click());
  onClick("download", save);
  onClick("rename", () => {
    const file = workspace.current;
    askName(`Rename ${file.name}`, file.name, workspace, (name) => {
      if (name !== file.name && !workspace.rename(file, name)) say(`${file.name} could not be stored as ${name}.`);
    });
  });
  onClick("delete", () => {
    const { name, text, isBundled } = workspace.current;
    workspace.remove(workspace.current);
    if (!isBundled) notify(`deleted ${name}`, { text: `${name} is deleted.`, action: ["Undo", () => workspace.add(name, text)] });
  });

  picker.addEventListener("change", () => {
    void open([...(picker.files ?? [])]).finally(() => (picker.value = ""));
  });
  addEventListener("dragover", (event) => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  });
  // Before the editor, which would paste the file's text.
  addEventListener("drop", (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    event.stopPropagation();
    void open([...event.dataTransfer.files]);
  }, { capture: true });
  addEventListener("keydown", (event) => {
    if (event.key !== "s" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    if (workspace.isStored) say("Your files are stored in this browser as you type.", ["Download a copy", save]);
    else save();
  });
  addEventListener("beforeunload", (event) => {
    if (!workspace.isStored) event.preventDefault();
  });
}

function askName(title: string, offered: string, workspace: Workspace, take: (name: string) => void): void {
  const [dialog, input] = [part("naming", HTMLDialogElement), part("name", HTMLInputElement)];
  const complaint = part("name-fault", HTMLElement);
  part("naming-title", HTMLElement).textContent = title;
  complaint.textContent = "";
  input.value = offered;
  dialog.onsubmit = (event) => {
    event.preventDefault();
    const typed = input.value.trim();
    const name = typed === offered || typed.includes(".") ? typed : `${typed}.pl`;
    const isTaken = name !== offered && workspace.isTaken(name);
    const fault = faultIn(typed) ?? faultIn(name) ?? (isTaken ? `There is a file ${name} already.` : undefined);
    complaint.textContent = fault ?? "";
    if (fault) return;
    dialog.close();
    take(name);
  };
  dialog.showModal();
  input.setSelectionRange(0, offered.replace(/\.[^./]*$/, "").length);
}
