// What the page and the engine say to each other. Every text here is plain text, and never HTML.

/** One of the user's files. Its name is relative, such as `family.pl`. */
export interface SourceFile {
  readonly name: string;
  readonly text: string;
}

/** A place in one of the user's files, or else in a bundled program. Lines and columns count from one. */
export interface Place {
  readonly file: string;
  readonly line: number;
  /** In code points. */
  readonly column?: number;
}

export interface Query {
  /** The full stop may be left out. */
  readonly text: string;
  /** All the user's files, as they are now. Those that are loaded and have changed are loaded again, as by make/0. */
  readonly files: readonly SourceFile[];
  /** The file to run on, which may be a bundled one. If nothing has loaded it, it is loaded into an empty database. */
  readonly program?: string;
  /** Whether to load it into an empty database in any case, and without a note. Files that were written are kept. */
  readonly afresh?: boolean;
  /** Lines in the clauses of the predicates to spy on. They replace those of the query before. */
  readonly spy?: readonly Place[];
  /** Whether to start this one query in the tracer. */
  readonly trace?: boolean;
  /** A whole number of columns, to which answers, messages, traces and trees are wrapped. Without it they are not. */
  readonly columns?: number;
}

export type Style =
  | "bold" | "dim" | "italic" | "underline"
  | "black" | "red" | "green" | "yellow" | "blue" | "magenta" | "cyan" | "white";

/** A stretch of text in one style. Chunks hold their own newlines, and are meant for `white-space: pre-wrap`. */
export interface Chunk {
  readonly text: string;
  readonly styles: readonly Style[];
  /** The text names this place, as `family.pl:12` does. */
  readonly place?: Place;
}

/** `output` and `error` are the program's standard streams, and traces go to `error`. The others are the top level's. */
export type Channel = "output" | "error" | "answer" | "note";

export type Severity = "error" | "warning" | "note";

/** A marked stretch of a file. `from` and `to` are offsets in UTF-16 units, as CodeMirror's are. */
export interface Mark {
  readonly file: string;
  readonly from: number;
  readonly to: number;
  readonly label: string;
}

export interface Diagnostic {
  readonly severity: Severity;
  readonly message: string;
  readonly notes: readonly string[];
  readonly help: string | null;
  /** Those in the user's files. The first is the mistake, and the rest are context. */
  readonly marks: readonly Mark[];
}

export type Port = "Call" | "Exit" | "Redo" | "Fail" | "Exception";

/** The lines of a clause. */
export interface ClausePlace extends Place {
  readonly lastLine: number;
}

export interface Frame {
  readonly depth: number;
  readonly goal: string;
  /** The clause that the goal is running, or at the top of the stack is about to run. */
  readonly clause: ClausePlace | null;
  /** Those of that clause's variables, each as `Name = value`. */
  readonly bindings: readonly string[];
}

export interface TracerStop {
  readonly port: Port;
  /** The clause that the tracer's line names: the goal's own, or failing that the one that the goal is written in. */
  readonly clause: ClausePlace | null;
  /** The goal of this port, and then those that wait for it. It is cut short if the first `depth` is over its length. */
  readonly stack: readonly Frame[];
}

/** Creep, skip, up, leap, retry, fail, abort, nodebug, goals, view, write, pictures, spy, nospy and help. */
export type TracerKey = "c" | "s" | "u" | "l" | "r" | "f" | "a" | "n" | "g" | "v" | "w" | "p" | "+" | "-" | "h";

/** Next, all, trace the next, write in full, and no more. */
export type AnswerKey = ";" | "a" | "t" | "w" | ".";

/** What a query waits for. What leads up to it, such as the answer or the tracer's line, has come as `text`. */
export type Wait =
  /** An `AnswerKey`. */
  | { readonly for: "answer"; readonly isAbbreviated: boolean }
  /** A line, for read/1 and its like. The prompt and the line that is sent are not echoed. */
  | { readonly for: "line"; readonly prompt: string }
  /** Any key, for get_single_char/1. */
  | { readonly for: "key" }
  /** A `TracerKey`. */
  | { readonly for: "tracer"; readonly stop: TracerStop };

/** `true` is at least one answer. After `halted` and `crashed` the next query has an empty database. */
export type Outcome = "true" | "false" | "error" | "stopped" | "halted" | "crashed";

/** What a query does. Each query's last event is `done`. */
export type QueryEvent =
  | { readonly kind: "text"; readonly channel: Channel; readonly chunks: readonly Chunk[] }
  /** An error, a warning or a note, drawn as the command draws it. */
  | { readonly kind: "message"; readonly severity: Severity; readonly chunks: readonly Chunk[] }
  | { readonly kind: "wait"; readonly wait: Wait }
  /** Comes about ten times a second while the query runs. Memory is in bytes. */
  | { readonly kind: "progress"; readonly inferences: number; readonly memory: number }
  /** A file that the query has written or changed. A picture's name ends in `.svg`. */
  | { readonly kind: "file"; readonly name: string; readonly bytes: Uint8Array<ArrayBuffer> }
  /** The prompt is the next query's, such as `?- ` or `[trace] ?- `. A `message` has said why it `crashed`. */
  | { readonly kind: "done"; readonly outcome: Outcome; readonly inferences: number; readonly prompt: string };

/** A predicate that can be called. */
export interface Predicate {
  readonly name: string;
  readonly arity: number;
  /** As in `append(?List1, ?List2, ?Both) is nondet`, or just `name/arity` if nothing is declared. */
  readonly modes: string;
  /** A sentence or two, or nothing. */
  readonly help: string;
  /** `built-in`, `library(lists)` or the name of a file. */
  readonly home: string;
}

export interface Checked {
  readonly diagnostics: readonly Diagnostic[];
  /** Those of the program, and of the files that it loads. */
  readonly predicates: readonly Predicate[];
}

/** A file as the command would read it. */
export interface Decoded {
  /** Null if it is not plain text, and then a message says so. */
  readonly text: string | null;
  readonly messages: readonly string[];
}

export interface Program extends SourceFile {
  readonly summary: string;
  /** Whether it is only a part of another program, and so not one for a menu. */
  readonly isPart: boolean;
}

/** What never changes. */
export interface Catalogue {
  readonly version: string;
  readonly programs: readonly Program[];
  /** The built-ins and the library, by name. */
  readonly predicates: readonly Predicate[];
}
