% Transitive closure by left recursion, over a chain of 1200 nodes.
% Answer: 719400

:- dynamic edge/2.
:- table path/2.

path(X, Y) :- path(X, Z), edge(Z, Y).
path(X, Y) :- edge(X, Y).

main :-
    forall(( between(2, 1200, To), From is To - 1 ), assertz(edge(From, To))),
    aggregate_all(count, path(_, _), Count),
    write(Count), nl.
