// Runs queries, and hands what each one does to the transcript, the controls, the stack and the editor.

import { button, onClick, part } from "../dom.ts";
import type { Editor } from "../editor/editor.ts";
import type { Help } from "../editor/help.ts";
import { goalOf } from "../editor/tokens.ts";
import type { Prolog } from "../engine/client.ts";
import type { Outcome, Place, Query, QueryEvent, Wait } from "../engine/protocol.ts";
import { say } from "../frame/notices.ts";
import type { History } from "../storage/history.ts";
import { isData } from "../storage/names.ts";
import type { Settings } from "../storage/settings.ts";
import type { Workspace } from "../storage/workspace.ts";
import { counted, inBytes } from "../words.ts";
import { QueryBox } from "./box.ts";
import { Controls, type Mode } from "./controls.ts";
import { Entry } from "./entry.ts";
import { Reply } from "./reply.ts";
import { TracerView } from "./tracer.ts";
import { Transcript } from "./transcript.ts";

export interface Parts {
  readonly prolog: Prolog;
  readonly workspace: Workspace;
  readonly editor: Editor;
  readonly help: Help;
  readonly history: History;
  readonly settings: Settings;
}

interface Options {
  readonly trace?: boolean;
  readonly program?: string;
  /** Whether the query explains another, and so is not itself one to explain. */
  readonly isExplanation?: boolean;
  /** Whether it is only there to load the program, so that its answer is of no interest. */
  readonly isLoading?: boolean;
}

interface Run extends Options {
  readonly query: Query;
  readonly entry: Entry;
  readonly reply: Reply;
  waitsFor?: Wait["for"];
  /** The tracer's keys that were pressed before it had stopped. */
  readonly keysAhead: string[];
}

const EXPLANATIONS = [
  ["Why", "Run the query again, and show its proofs", (goal: string) => `why((${goal})).`],
  ["Why not", "Run the query again, and show where it fails", (goal: string) => `why_not((${goal})).`],
  ["Search tree", "Run the query again, and draw its search", (goal: string) => `sld_tree((${goal}), "search-tree.svg").`],
] as const;

export class Queries {
  readonly box: QueryBox;
  readonly #parts: Parts;
  readonly #pane = part("queries", HTMLElement);
  readonly #stopButton = part("stop", HTMLButtonElement);
  readonly #transcript = new Transcript();
  readonly #tracer: TracerView;
  readonly #controls = new Controls({
    key: (key) => this.#key(key),
    endInput: () => this.#run?.reply.end(),
  });
  /** The latest query, until it is done. */
  #run: Run | undefined;
  #mode: Mode = "idle";
  #prompt = "?- ";
  /** The last file that the user has shown and that is not data. */
  #program: string | undefined;
  /** The user's latest query, unless a program has been loaded since. */
  #last: Query | undefined;

  constructor(parts: Parts) {
    this.#parts = parts;
    this.#tracer = new TracerView(parts.workspace, parts.editor, this.#goTo);
    this.box = new QueryBox(parts.help, parts.history, {
      submit: () => this.submit(),
      intercept: (typed) => this.#replyToAnswer(typed),
      changed: (text) => parts.settings.set("query", text),
    });
    parts.workspace.watch(() => this.#noteProgram());
    this.#noteProgram();
    onClick("earlier", () => this.box.recall(1));
    onClick("run", () => this.submit());
    onClick("trace", () => this.submit({ trace: true }));
    onClick("stop", () => this.#stop());
    onClick("clear", () => this.#transcript.clear());
    onClick("load", () => this.#load());
    document.addEventListener("keydown", (event) => this.#shortcut(event));
  }

  /** Runs what is in the box, or else the last query again if it was on this program, or else loads the program. */
  submit(options: Options = {}): void {
    const text = this.box.text.trim() || (this.#last?.program === this.#program ? this.#last?.text : undefined);
    this.box.text = "";
    if (text !== undefined) this.run(text, options);
    else if (options.trace) this.box.focus();
    else this.#load();
  }

  run(typed: string, options: Options = {}): void {
    const { prolog, workspace, editor, history } = this.#parts;
    const text = typed.replace(/^\?-\s*/, "");
    const { program = this.#program, trace = false, isLoading = false } = options;
    const entry = isLoading
      ? new Entry("Load ", program ?? "nothing", this.#goTo)
      : new Entry(trace ? "[trace] ?- " : this.#prompt, text, this.#goTo);
    this.#transcript.add(entry);
    const query = {
      text, files: workspace.files, program, afresh: isLoading, spy: editor.spyPoints, trace, columns: entry.columns,
    };
    const run: Run = { ...options, query, entry, reply: new Reply(), keysAhead: [] };
    // An answer that is left waiting was the last one wanted, and its query has not been interrupted.
    if (this.#run?.waitsFor === "answer") prolog.key(".");
    this.#run = run;
    this.#enter("running");
    prolog.run(query, (event) => this.#receive(run, event));
    if (!options.isExplanation) this.#last = isLoading ? undefined : query;
    if (!isLoading) history.add(text);
  }

  #load(program = this.#program): void {
    this.run("true.", { program, isLoading: true });
  }

  readonly #goTo = (place: Place): void => {
    if (!this.#parts.editor.goTo(place)) say(`There is no file ${place.file} to show.`);
  };

  #noteProgram(): void {
    const { workspace } = this.#parts;
    if (!isData(workspace.current.name) && !this.#tracer.isVisiting) this.#program = workspace.current.name;
    else if (workspace.text(this.#program ?? "") === undefined) this.#program = undefined;
    part("program", HTMLElement).textContent = this.#program ? `on ${this.#program}` : "";
  }

  #receive(run: Run, event: QueryEvent): void {
    const { entry } = run;
    switch (event.kind) {
      case "text":
        if (event.channel === "note") entry.output.endLine();
        if (!run.isLoading || event.channel !== "answer") entry.output.write(event.channel, event.chunks);
        return;
      case "message":
        entry.output.message(event.severity, event.chunks);
        return;
      case "file":
        entry.addFile(event.name, event.bytes);
        return;
      case "progress":
        if (run !== this.#run || run.waitsFor) return;
        this.#controls.status = `Running… ${counted(event.inferences, "inference")}, ${inBytes(event.memory)}`;
        return;
      case "wait":
        if (run === this.#run) this.#wait(run, event.wait);
        return;
      case "done":
        this.#prompt = part("prompt", HTMLElement).textContent = event.prompt;
        entry.finish(event.outcome, summary(run, event.outcome, event.inferences), this.#offers(run, event.outcome));
        this.#leaveTracer(run);
        if (run === this.#run) {
          this.#run = undefined;
          this.#enter("idle");
        }
        run.reply.element.remove();
    }
  }

  #wait(run: Run, wait: Wait): void {
    const { prolog } = this.#parts;
    const { entry, reply } = run;
    run.waitsFor = wait.for;
    this.#transcript.isBusy = false;
    if (wait.for === "answer") {
      this.#leaveTracer(run);
      this.#enter(wait.isAbbreviated ? "abbreviated" : "answer");
      reply.element.remove();
    } else if (wait.for === "tracer") {
      this.#tracer.show(wait.stop, run.query.files);
      this.#enter("tracer");
      reply.element.remove();
      const key = run.keysAhead.shift();
      if (key !== undefined) this.#key(key);
    } else {
      if (!reply.element.isConnected) entry.text.append(reply.element);
      this.#enter(wait.for);
      if (wait.for === "key") {
        reply.key((key) => this.#key(key));
        return;
      }
      entry.output.write("note", [{ text: wait.prompt, styles: [] }]);
      reply.line((line) => {
        entry.output.write("typed", [{ text: `${line ?? ""}\n`, styles: [] }]);
        this.#resume(run);
        prolog.line(line);
      });
    }
  }

  #key(key: string): void {
    const run = this.#run;
    if (run?.waitsFor) {
      this.#resume(run);
      this.#parts.prolog.key(key);
    } else if (this.#mode === "tracer") {
      run?.keysAhead.push(key);
    }
  }

  #resume(run: Run): void {
    run.waitsFor = undefined;
    this.#controls.status = "";
    this.#transcript.isBusy = true;
    this.#transcript.follow();
  }

  /** The terminal's keys for an answer work in the empty box, but letters start the next query. */
  #replyToAnswer(typed: string): boolean {
    if (!this.#run || !["\n", ".", ";", " "].includes(typed)) return false;
    if (this.#run.waitsFor === "answer") this.#key(typed);
    return true;
  }

  #leaveTracer(run: Run): void {
    this.#tracer.hide();
    run.keysAhead.length = 0;
  }

  /** Shows a mode's controls, and moves the focus to where its keys go, unless the user is at work elsewhere. */
  #enter(mode: Mode): void {
    const focused = document.activeElement;
    const isAtHand = focused === document.body || this.#pane.contains(focused);
    const isNew = mode !== this.#mode;
    this.#mode = mode;
    this.#controls.show(mode);
    this.#stopButton.disabled = mode === "idle";
    this.#transcript.isBusy = mode === "running";
    if (!isAtHand || !isNew) return;
    if (mode === "line" || mode === "key") this.#run?.reply.element.focus();
    else if (mode === "tracer") this.#controls.element.focus();
    else if (mode !== "idle" || !focused?.closest("#transcript") || focused.matches(".reply")) this.box.offerFocus();
  }

  #offers({ query: { text, program }, isExplanation, isLoading, trace }: Run, outcome: Outcome): HTMLElement[] {
    if (isLoading) return [button("Again", () => this.#load(program), { title: "Load this program again" })];
    const goal = goalOf(text);
    const explanations = isExplanation || goal === "" || outcome === "halted" ? [] : EXPLANATIONS;
    const options = (more: Options): Options => ({
      ...more,
      program: this.#parts.workspace.text(program ?? "") === undefined ? undefined : program,
    });
    return [
      ...explanations.map(([label, title, about]) =>
        button(label, () => this.run(about(goal), options({ isExplanation: true })), { title })),
      button("Again", () => this.run(text, options({ isExplanation, trace })), { title: "Run this query again" }),
    ];
  }

  #stop(): void {
    if (this.#run?.waitsFor === "answer") this.#key(".");
    else this.#parts.prolog.stop();
  }

  #shortcut(event: KeyboardEvent): void {
    const { key, ctrlKey, metaKey, shiftKey, defaultPrevented, target } = event;
    if (document.querySelector("dialog[open], :popover-open")) return;
    const isInEditor = target instanceof Node && this.#parts.editor.view.dom.contains(target);
    const isCopying = getSelection()?.isCollapsed === false;
    if (key === "Enter" && (ctrlKey || metaKey)) {
      event.preventDefault();
      this.submit({ trace: shiftKey });
    } else if (this.#run && !isInEditor && !defaultPrevented && (key === "Escape" || (key === "c" && ctrlKey && !isCopying))) {
      this.#stop();
    }
  }
}

function summary({ isLoading }: Run, outcome: Outcome, inferences: number): string {
  if (isLoading) return outcome === "true" ? "Loaded" : "";
  return inferences > 0 ? counted(inferences, "inference") : "";
}
