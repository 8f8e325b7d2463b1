% Transitive closure by double recursion, over a chain of 220 nodes.
% Answer: 24090

:- dynamic edge/2.
:- table path/2.

path(X, Y) :- path(X, Z), path(Z, Y).
path(X, Y) :- edge(X, Y).

main :-
    forall(( between(2, 220, To), From is To - 1 ), assertz(edge(From, To))),
    aggregate_all(count, path(_, _), Count),
    write(Count), nl.
