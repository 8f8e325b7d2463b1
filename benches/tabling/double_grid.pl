% Transitive closure by double recursion, over a grid of 19 by 19 nodes, whose edges lead right and down.
% Answer: 35739

:- dynamic edge/2.
:- table path/2.

path(X, Y) :- path(X, Z), path(Z, Y).
path(X, Y) :- edge(X, Y).

main :-
    forall(( between(1, 19, Row), between(1, 19, Column), From is Row * 19 + Column,
             ( Column < 19, To is From + 1 ; Row < 19, To is From + 19 ) ), assertz(edge(From, To))),
    aggregate_all(count, path(_, _), Count),
    write(Count), nl.
