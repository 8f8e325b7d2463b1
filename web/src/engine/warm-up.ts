// A browser first compiles WebAssembly quickly and badly, and compiles a function well only once it has run for a while.
// For the dispatch loop that takes a good part of a second. Workers share what is compiled, so a spare one runs a little
// of everything while the user is still reading, and their first long query does not wait.

import type { Connect } from "./wire.ts";

const EXERCISE = `forall(between(1, 2000, N), (
  numlist(1, 30, List), reverse(List, Reversed), msort(Reversed, List), foldl(plus, List, 0, _),
  findall(X-N, member(X, List), Pairs), copy_term(Pairs, Copy), Copy == Pairs,
  atom_concat(a, N, Name), assertz(fact(Name, List)), fact(Name, _), retract(fact(Name, _))
))`;

export function warmUp(connect: Connect): void {
  const connection = connect(({ kind }) => {
    if (kind === "done" || kind === "trap") connection.close();
  });
  connection.send({ kind: "query", query: { text: EXERCISE, files: [] } });
}
