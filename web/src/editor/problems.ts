// What `--check` says of the current file, shown in place a moment after each change.

import { type Diagnostic as Underline, closeLintPanel, openLintPanel, setDiagnostics } from "@codemirror/lint";
import type { EditorView } from "@codemirror/view";

import { element, part } from "../dom.ts";
import type { Prolog } from "../engine/client.ts";
import type { Diagnostic, Mark } from "../engine/protocol.ts";
import { isData } from "../storage/names.ts";
import type { Workspace } from "../storage/workspace.ts";
import { counted } from "../words.ts";
import type { Help } from "./help.ts";

const DELAY_MS = 350;

export function showProblems(prolog: Prolog, workspace: Workspace, view: EditorView, help: Help): void {
  const summary = part("problems", HTMLButtonElement);
  let timer: ReturnType<typeof setTimeout> | undefined;
  let changes = 0;

  async function check(): Promise<void> {
    const [{ name }, started] = [workspace.current, changes];
    const checked = isData(name) ? undefined : await prolog.check(workspace.files, name);
    if (started !== changes) return;
    if (checked) help.setProgram(checked.predicates);
    const all = checked?.diagnostics ?? [];
    const found = all.filter(({ marks, severity }) => marks.length > 0 || severity !== "note");
    const remarks = all.filter((diagnostic) => !found.includes(diagnostic)).map(({ message }) => message);
    const own = found.filter(({ marks }) => (marks[0]?.file ?? name) === name);
    const worst = own.find(({ severity }) => severity === "error") ?? own[0];
    const others = [...new Set(found.flatMap(({ marks }) => marks[0]?.file ?? []))].filter((file) => file !== name);
    view.dispatch(setDiagnostics(view.state, own.map((diagnostic) => underline(diagnostic, view.state.doc.length))));

    summary.textContent =
      checked === undefined ? "A data file. If it is a program, rename it to end in .pl"
      : checked === null ? "This file could not be checked"
      : own.length > 0 ? `${counted(own.length, "problem")}: ${worst?.message ?? ""}`
      : others.length > 0 ? `There are problems in ${others.join(", ")}`
      : ["No problems found", ...remarks].join(" · ");
    summary.dataset.severity = worst?.severity === "error" ? "error" : found[0] ? "warning" : "";
    summary.disabled = found.length === 0;
    summary.onclick = () => {
      if (own.length === 0) workspace.show(others[0] ?? name);
      else if (view.dom.querySelector(".cm-panel-lint")) closeLintPanel(view);
      else openLintPanel(view);
    };
  }

  function checkSoon(): void {
    changes++;
    clearTimeout(timer);
    timer = setTimeout(() => void check(), DELAY_MS);
  }

  workspace.watch(checkSoon);
  checkSoon();
}

/** A problem that has no place is put at the start of the file. */
function underline({ severity, message, notes, help, marks }: Diagnostic, length: number): Underline {
  const mark = marks[0] ?? { file: "", from: 0, to: 0, label: "" };
  const line = (text: string | null, style = ""): Node | string => (text ? element("p", { class: style }, ...withCode(text)) : "");
  const renderMessage = (): Node =>
    element("span", {}, line(message, "bold"), line(mark.label), line(help), ...notes.map((note) => line(note, "dim")));
  return { ...within(mark, length), severity: severity === "note" ? "info" : severity, message, renderMessage };
}

function within({ from, to }: Mark, length: number): { from: number; to: number } {
  return { from: Math.min(from, length), to: Math.min(to, length) };
}

/** A message's words, with those between backquotes as code. */
function withCode(text: string): (Node | string)[] {
  return text.split(/`([^`]+)`/).map((piece, index) => (index % 2 === 1 ? element("code", {}, piece) : piece));
}
