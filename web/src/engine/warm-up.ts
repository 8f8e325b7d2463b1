// A browser first compiles WebAssembly quickly and badly, and compiles a function well only once it has run for a while.
// For the dispatch loop that takes a good part of a second. Workers share what is compiled, so a spare one runs a little
// of everything while the user is still reading, and their first long query does not wait.

import type { Connect } from "./wire.ts";

const EXERCISES = String.raw`
:- dynamic fact/3.

% Each runs often enough for the code that it needs to be compiled well.
exercise(lists, 3000, N) :-
    numlist(1, 30, List), reverse(List, Reversed), msort(Reversed, List), foldl(plus, List, N, _),
    length(List, _), memberchk(30, List), nth1(9, List, _), maplist([X, Y]>>(Y is X * 2), [1, 2], _).
exercise(terms, 8000, N) :-
    Term =.. [f, N, g(_), [a, "b"]], copy_term(Term, Copy), \+ Term == Copy, Term \= f(0, _, _), Term = Copy,
    compare(_, Term, f(a, b, c)), term_variables(Term, _), subsumes_term(f(_, _, _), Term), ground(N),
    Goal = (N > 0 -> true ; fail), call(Goal), catch(true, _, true).
exercise(solutions, 1000, N) :-
    findall(Key-f(X, N), (between(1, 20, X), Key is X mod 3), Pairs), keysort(Pairs, _), sort(0, @>=, Pairs, _),
    forall(bagof(Value, member(_-Value, Pairs), _), true), findall(Set, setof(Value, member(Key-Value, Pairs), Set), _).
exercise(database, 5000, N) :-
    Key is N mod 1000, assertz(fact(N, Key, f(N, _))), forall(fact(_, Key, _), true), clause(fact(N, _, _), _),
    asserta(fact(0, a, b)), retract(fact(0, _, _)).
exercise(text, 6000, N) :-
    atom_concat(name, N, Name), atom_chars(Name, Chars), atom_chars(_, Chars), atom_codes(Name, Codes),
    atom_codes(_, Codes), atom_length(Name, _), forall(sub_atom(Name, _, 2, _, _), true), atom_concat(name, _, Name),
    format(string(_), "~w is ~d~n", [f(Name), N]).
exercise(numbers, 3000, N) :-
    Big is 7 ** 400 + N, _ is (Big * N + Big - Big // 3) // (Big * 2) mod 1001, _ is sqrt(N) * sin(N) + exp(1 / N).
exercise(loading, 4, N) :-
    open('made.pl', write, Stream),
    forall(between(1, 300, K), format(Stream, "made(~d, 'A ~d', [x, f(2.5)], Y) :- ( ~d > 0 -> Y is ~d + 1 ; made(_, _, [], Y) ).~n", [K, K, N, K])),
    close(Stream), consult('made.pl'), made(1, _, _, _).
exercise(course, 1, _) :-
    consult('jugs.pro'), forall(between(1, 100, _), once(bfs(jugs(0, 0), jugs(2, 0), _))).

warm_up :- forall((clause(exercise(Kind, Times, _), _), between(1, Times, N)), exercise(Kind, _, N)).
`;

export const WARM_UP = { text: "warm_up", files: [{ name: "exercises.pl", text: EXERCISES }], program: "exercises.pl" };

export function warmUp(connect: Connect): void {
  const connection = connect(({ kind }) => {
    if (kind === "done" || kind === "trap") connection.close();
  });
  connection.send({ kind: "query", query: WARM_UP });
}
