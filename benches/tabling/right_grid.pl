% Transitive closure by right recursion, over a grid of 34 by 34 nodes, whose edges lead right and down.
% Answer: 352869

:- dynamic edge/2.
:- table path/2.

path(X, Y) :- edge(X, Z), path(Z, Y).
path(X, Y) :- edge(X, Y).

main :-
    forall(( between(1, 34, Row), between(1, 34, Column), From is Row * 34 + Column,
             ( Column < 34, To is From + 1 ; Row < 34, To is From + 34 ) ), assertz(edge(From, To))),
    aggregate_all(count, path(_, _), Count),
    write(Count), nl.
