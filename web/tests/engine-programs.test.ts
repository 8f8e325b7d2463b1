// The command's own test programs give the same output in WebAssembly, with the same counts of inferences.
// HORNLET names the command, which `cargo test` leaves in target/debug.

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { basename, dirname, join, relative } from "node:path";
import { describe, test } from "node:test";
import { promisify } from "node:util";

import type { Wait } from "../src/engine/protocol.ts";
import { inProject, Session } from "./engine.ts";

const COMMAND = process.env.HORNLET ?? inProject("target/debug/hornlet");
const CTRL_D = "\x04";
const OPTIONS = { concurrency: 2, timeout: 600_000 };

const read = (path: string): string => readFileSync(inProject(path), "utf8");

/** The files in a folder of the project, and in those below it. */
function filesUnder(folder: string): string[] {
  const entries = readdirSync(inProject(folder), { recursive: true, withFileTypes: true }).filter((it) => it.isFile());
  return entries.map((it) => relative(inProject(""), join(it.parentPath, it.name)));
}

function programsIn(folder: string, extension = ".pl"): string[] {
  const programs = filesUnder(folder).filter((path) => dirname(path) === folder && path.endsWith(extension));
  assert.notEqual(programs.length, 0);
  return programs;
}

const FILES = Object.fromEntries(
  ["programs", "tests/dialect", "tests/prolog", "benches"].flatMap(filesUnder).map((path) => [path, read(path)]),
);

const counted = (goal: string): string =>
  `set_random(seed(1)), statistics(inferences, _A), once(${goal}), statistics(inferences, _B), ` +
  `_C is _B - _A, format(user_error, "~Ncounted ~d~n", [_C])`;
const countIn = (text: string): number => Number(/^counted (\d+)$/m.exec(text)?.[1] ?? assert.fail(text));

function inputOf(program: string): string {
  const path = program.replace(/\w+$/, "in");
  return existsSync(inProject(path)) ? read(path) : "";
}

/** Replies to each wait with the next line or key of a text. */
function typist(session: Session, input: string): (wait: Wait) => void {
  return (wait) => {
    const [typed = ""] = (wait.for === "line" ? /^[^\n]*\n?/ : /^[^]/).exec(input) ?? [];
    input = input.slice(typed.length);
    if (wait.for === "line") session.prolog.line(typed === "" ? null : typed.replace("\n", ""));
    else session.prolog.key(typed || CTRL_D);
  };
}

/** Runs a goal in a program's own folder, and gives what it printed. */
async function runAlike(program: string, goal: string): Promise<string> {
  const [folder, name, input] = [dirname(program), basename(program), inputOf(program)];
  const command = promisify(execFile)(COMMAND, ["-q", "-g", counted(goal), "-t", "halt", name], { cwd: inProject(folder) });
  // A write of nothing would fail if the command had ended.
  if (input) command.child.stdin?.write(input);
  command.child.stdin?.end();

  using session = new Session(FILES);
  const type = typist(session, input);
  let output = "";
  const running = session.ask(`working_directory(_, '${folder}'), consult('${name}'), ${counted(goal)}`, {
    program: undefined,
    onEvent(event) {
      if (event.kind === "text" && event.channel === "output") output += event.chunks.map((it) => it.text).join("");
    },
    onWait(wait) {
      if (wait.for === "line") output += wait.prompt;
      type(wait);
    },
  });
  const [run, { stderr }] = await Promise.all([running, command]);
  assert.equal(run.outcome, "true", run.error + run.message);
  assert.equal(countIn(run.error), countIn(stderr), "the counts of inferences differ");
  return output;
}

describe("dialect programs print what SWI-Prolog prints", OPTIONS, () => {
  const subjects = readdirSync(inProject("tests/dialect"), { withFileTypes: true }).filter((it) => it.isDirectory());
  for (const program of subjects.flatMap((it) => programsIn(`tests/dialect/${it.name}`))) {
    test(program, async () => {
      const output = await runAlike(program, "main");
      // The recordings were made on a pipe, where fewer predicates prompt.
      assert.equal(output.replaceAll("|: ", ""), read(program.replace(/pl$/, "out")).replaceAll("|: ", ""));
    });
  }
});

describe("Turbo Prolog programs print what the command prints", OPTIONS, () => {
  for (const program of programsIn("tests/turbo", ".pro")) {
    test(program, async () => {
      using session = new Session();
      const { text } = await session.prolog.decode(basename(program), readFileSync(inProject(program)));
      session.files[basename(program)] = text ?? "";
      const run = await session.ask("true", { onWait: typist(session, inputOf(program)) });
      assert.equal(run.output.trimEnd(), read(program.replace(/pro$/, "out")).trimEnd(), run.message);
      assert.equal(run.outcome, "true");
    });
  }
});

describe("unit tests pass", OPTIONS, () => {
  for (const program of programsIn("tests/prolog")) {
    test(program, async () => {
      await runAlike(program, "run_tests");
    });
  }
});

describe("constraint and tabling programs give their answers", OPTIONS, () => {
  for (const program of ["benches/constraints", "benches/tabling"].flatMap((it) => programsIn(it))) {
    test(program, async () => assert.equal(await runAlike(program, "main"), /^% Answer: (.*\n)/m.exec(read(program))?.[1]));
  }
});
