% Transitive closure by left recursion, over a cycle of 800 nodes.
% Answer: 640000

:- dynamic edge/2.
:- table path/2.

path(X, Y) :- path(X, Z), edge(Z, Y).
path(X, Y) :- edge(X, Y).

main :-
    forall(( between(1, 800, From), To is From mod 800 + 1 ), assertz(edge(From, To))),
    aggregate_all(count, path(_, _), Count),
    write(Count), nl.
