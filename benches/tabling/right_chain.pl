% Transitive closure by right recursion, over a chain of 1000 nodes.
% Answer: 499500

:- dynamic edge/2.
:- table path/2.

path(X, Y) :- edge(X, Z), path(Z, Y).
path(X, Y) :- edge(X, Y).

main :-
    forall(( between(2, 1000, To), From is To - 1 ), assertz(edge(From, To))),
    aggregate_all(count, path(_, _), Count),
    write(Count), nl.
