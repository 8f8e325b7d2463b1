// The top level in WebAssembly: answers, input, Stop, limits and recovery.

import assert from "node:assert/strict";
import { test } from "node:test";

import type { QueryEvent, Wait } from "../src/engine/protocol.ts";
import { WARM_UP } from "../src/engine/warm-up.ts";
import type { Connect } from "../src/engine/wire.ts";
import { connect, type Run, Session } from "./engine.ts";

const FAMILY = "parent(ann, bob).\nparent(bob, pat).\n\ngrandparent(X, Z) :-\n    parent(X, Y),\n    parent(Y, Z).\n";

const ENDLESS = `
spin :- spin.
deepen(N) :- M is N + 1, deepen(M), true(N).
true(_).
chatter(List) :- print(List), nl, chatter([x|List]).
:- table count/1.
count(0).
count(N) :- count(M), N is M + 1.
`;

/** Asks a query that prints before it starts its work, and stops it once it has. */
function stopped(session: Session, goal: string): Promise<Run> {
  const onEvent = (event: QueryEvent): void => {
    if (event.kind === "text") session.prolog.stop();
  };
  return session.ask(`write(go), ${goal}`, { onEvent, onWait: () => undefined });
}

test("answers come one at a time", async () => {
  using session = new Session();
  const keys = [";", "."];
  const onWait = (): void => session.prolog.key(keys.shift() ?? "");
  assert.equal(await session.shows("member(X, [a, b, c])", { onWait }), "X = a ;\nX = b .");
  assert.equal(await session.shows("member(X, [a, b, c])"), "X = a ;\nX = b ;\nX = c.");
  assert.equal(await session.shows("1 = 2"), "false.");
});

test("read/1 takes lines, and then the end of the input", async () => {
  using session = new Session();
  const lines = ["f('é😀',", "b)."];
  const onWait = (): void => session.prolog.line(lines.shift() ?? null);
  assert.equal(await session.shows("read(X), read(Y)", { onWait }), "X = f('é😀', b),\nY = end_of_file.");
});

test("a query runs on the latest text, and keeps what was asserted", async () => {
  using session = new Session({ "main.pl": ":- consult(family).", "family.pl": FAMILY });
  await session.ask("assertz(seen(ann))");
  session.files["family.pl"] = FAMILY.replace("pat", "liz");
  assert.match(await session.shows("seen(X), grandparent(X, Y)"), /X = ann,\nY = liz\.$/);
});

test("the tracer gives its clause and its stack, and stops at a spy point", async () => {
  using session = new Session({ "family.pl": FAMILY });
  const waits: Wait[] = [];
  const onWait = (wait: Wait): void => session.prolog.key(waits.push(wait) === 1 ? "c" : "a");
  await session.ask("grandparent(ann, Who)", { spy: [{ file: "family.pl", line: 5 }], onWait });
  const stops = waits.map((wait) => (wait.for === "tracer" ? wait.stop : assert.fail()));
  assert.deepEqual(stops[0]?.clause, { file: "family.pl", line: 4, lastLine: 6 });
  assert.deepEqual(stops[1]?.stack.map((frame) => frame.goal.replace(/,.*/, "")), ["parent(ann", "grandparent(ann"]);
});

test("a file that a query writes is offered", async () => {
  using session = new Session();
  const { events } = await session.ask("tell('notes.txt'), write(é), told");
  const files = events.flatMap((it) => (it.kind === "file" ? [[it.name, new TextDecoder().decode(it.bytes)]] : []));
  assert.deepEqual(files, [["notes.txt", "é"]]);
});

test("a check marks a mistake in UTF-16 units, while a query runs", async () => {
  using session = new Session();
  const running = session.ask("repeat, fail");
  const text = "% 😀\nlikes(Ann, tea).\n";
  const checked = await session.prolog.check([{ name: "a.pl", text }], "a.pl");
  assert.deepEqual(checked?.diagnostics.map(({ marks: [mark] }) => text.slice(mark?.from, mark?.to)), ["Ann"]);
  session.prolog.stop();
  assert.equal((await running).outcome, "stopped");
});

test("Stop ends any kind of work, and keeps the database", async () => {
  using session = new Session({ "endless.pl": ENDLESS });
  await session.ask("assertz(kept), use_module(library(clpfd))");
  for (const goal of [
    "spin",
    "repeat, fail",
    "catch(spin, _, spin)",
    "setup_call_cleanup(true, spin, spin)",
    "chatter([])",
    "count(none)",
    "sleep(1000)",
    "read(_)",
    "get_single_char(_)",
    "trace, spin",
    "nodebug, X #> Y, Y #> X, X in 0..1000000000000",
    "numlist(1, 20000, L), repeat, msort(L, _), fail",
    "numlist(1, 1000000, L), duplicate_term(L, M), repeat, length(L, _), ground(L), L == M, L = M, fail",
  ]) {
    assert.equal((await stopped(session, goal)).outcome, "stopped", goal);
    assert.equal((await session.ask("kept", { onWait: () => session.prolog.key("n") })).outcome, "true", goal);
  }
});

test("the exercises that warm a browser up all succeed", async () => {
  using session = new Session({ [WARM_UP.program]: WARM_UP.files[0]?.text ?? "" });
  assert.equal(await session.shows(WARM_UP.text), "true.");
});

test("Stop at a break also ends the waiting query, whose cleanup may wait in turn", async () => {
  using session = new Session();
  await session.ask("assertz(kept), setup_call_cleanup(true, break, (assertz(cleaned), sleep(10)))");
  assert.equal((await stopped(session, "repeat, fail")).outcome, "stopped");
  assert.equal(await session.shows("kept, cleaned"), "true.");
});

test("Stop says where the query was", async () => {
  using session = new Session({ "endless.pl": ENDLESS });
  assert.match((await stopped(session, "spin")).text, /endless\.pl:2:9[^]*% Stopped\./);
});

test("a program that is loaded afresh runs again, with an empty database and the files that it wrote", async () => {
  using session = new Session({ "a.pl": ":- initialization(writeln(hello))." });
  await session.ask("assertz(gone), tell(kept), told");
  assert.equal(await session.shows("exists_file(kept), \\+ current_predicate(gone/0)", { afresh: true }), "hello\ntrue.");
});

test("Stop ends a directive that never does", async () => {
  using session = new Session({ "a.pl": ":- write(go), repeat, fail." });
  assert.equal((await stopped(session, "true")).outcome, "stopped");
  session.files["a.pl"] = "mended.";
  assert.match(await session.shows("mended"), /true\.$/);
});

test("an engine that does not heed Stop is replaced, and a message says so", async () => {
  const deaf: Connect = (receive) => {
    const connection = connect(receive);
    return { close: () => connection.close(), send: (it) => (it.kind === "stop" ? undefined : connection.send(it)) };
  };
  using session = new Session({}, deaf);
  const run = await stopped(session, "repeat, fail");
  assert.equal(run.outcome, "crashed");
  assert.match(run.message, /cannot be interrupted\nA new engine has been started/);
  assert.equal(await session.shows("X = 1"), "X = 1.");
});

test("of endless output, the start and the end are shown", async () => {
  using session = new Session();
  const run = await session.ask("forall(between(1, 1000000, N), (write(N), nl))");
  assert.match(run.text, /^1\n2\n[^%]*% There is too much output[^%]*\n1000000\ntrue\.\n+$/);
  assert.ok(run.text.length < 100_000);
});

test("running out of memory is an ordinary error", async () => {
  using session = new Session({ "endless.pl": ENDLESS });
  await session.ask("assertz(kept)");
  assert.match(await session.shows("deepen(0)"), /^error: endless recursion: `deepen\/1`/);
  assert.match(await session.shows("findall(L, (repeat, length(L, 100000)), _)"), /ran out of memory[^]*256 MB/);
  assert.equal(await session.shows("catch(length(_, 600000000), error(E, _), true)"), "E = resource_error(memory).");
  assert.equal(await session.shows("kept"), "true.");
});

test("after a trap there is a new engine, and a message says so", async () => {
  // The engine panics at a request that it cannot read.
  using session = new Session({ "family.pl": FAMILY });
  const run = await session.ask("true", { columns: -1 });
  assert.equal(run.outcome, "crashed");
  assert.match(run.message, /^error: internal error[^]*A new engine has been started/);
  assert.equal(await session.shows("grandparent(ann, X)"), "X = pat.");
});

test("halt/0 leaves an empty database", async () => {
  using session = new Session();
  assert.equal((await session.ask("assertz(gone), halt")).outcome, "halted");
  assert.equal(await session.shows("current_predicate(gone/0)"), "false.");
});

test("70,000 dynamic facts are found by either argument, and retracted", async () => {
  using session = new Session();
  await session.ask("forall(between(1, 70000, N), (M is -N, assertz(pair(N, M))))");
  const count = (goal: string): Promise<string> => session.shows(`aggregate_all(count, (${goal}), Count)`);
  assert.equal(await session.shows("aggregate_all(sum(N), pair(N, _), Sum)"), "Sum = 2450035000.");
  assert.equal(await count("between(1, 70000, N), M is -N, pair(N, M), pair(K, M), K == N"), "Count = 70000.");
  assert.equal(await session.shows("pair(N, _), N > 65535, N < 65538, !"), "N = 65536.");
  assert.equal(await count("clause(pair(N, _), true), N > 65536"), "Count = 4464.");
  assert.equal(await count("retract(pair(_, _))"), "Count = 70000.");
});

test("a count is not cut to 32 bits", async () => {
  using session = new Session();
  for (const goal of [
    "arg(4294967297, f(a), _)",
    "setarg(4294967297, f(a), b)",
    "length([a, b], 4294967298)",
    "sub_atom(abc, 4294967296, 1, _, _)",
    "sub_atom(abc, 1, 4294967297, _, _)",
    "string_code(4294967297, abc, _)",
    "1 is getbit(2, 4294967297)",
    "4 is 8 >> 4294967297",
  ]) {
    assert.equal(await session.shows(goal), "false.", goal);
  }
  for (const goal of ["length(_, 4294967298)", "functor(_, f, 4294967297)", "_ is 1 << 4294967297", "_ is 2 ** 4294967298"]) {
    assert.match(await session.shows(goal), /ran out of memory/, goal);
  }
  assert.match(await session.shows("sort(4294967297, @<, [f(a)], _)"), /no argument `4294967297`/);
});

test("the clock runs, and each engine has its own random numbers", async () => {
  using first = new Session(), second = new Session();
  const now = Math.floor(Date.now() / 1000);
  assert.equal((await first.ask(`get_time(A), A >= ${now}, sleep(0.05), get_time(B), B - A > 0.04`)).outcome, "true");
  assert.notEqual(await first.shows("X is random(1 << 60)"), await second.shows("X is random(1 << 60)"));
});
