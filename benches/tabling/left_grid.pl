% Transitive closure by left recursion, over a grid of 36 by 36 nodes, whose edges lead right and down.
% Answer: 442260

:- dynamic edge/2.
:- table path/2.

path(X, Y) :- path(X, Z), edge(Z, Y).
path(X, Y) :- edge(X, Y).

main :-
    forall(( between(1, 36, Row), between(1, 36, Column), From is Row * 36 + Column,
             ( Column < 36, To is From + 1 ; Row < 36, To is From + 36 ) ), assertz(edge(From, To))),
    aggregate_all(count, path(_, _), Count),
    write(Count), nl.
