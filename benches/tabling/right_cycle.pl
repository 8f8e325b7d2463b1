% Transitive closure by right recursion, over a cycle of 600 nodes.
% Answer: 360000

:- dynamic edge/2.
:- table path/2.

path(X, Y) :- edge(X, Z), path(Z, Y).
path(X, Y) :- edge(X, Y).

main :-
    forall(( between(1, 600, From), To is From mod 600 + 1 ), assertz(edge(From, To))),
    aggregate_all(count, path(_, _), Count),
    write(Count), nl.
