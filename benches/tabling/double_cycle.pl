% Transitive closure by double recursion, over a cycle of 110 nodes.
% Answer: 12100

:- dynamic edge/2.
:- table path/2.

path(X, Y) :- path(X, Z), path(Z, Y).
path(X, Y) :- edge(X, Y).

main :-
    forall(( between(1, 110, From), To is From mod 110 + 1 ), assertz(edge(From, To))),
    aggregate_all(count, path(_, _), Count),
    write(Count), nl.
