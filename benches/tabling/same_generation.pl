% The pairs of nodes that are equally deep in a binary tree of 1,023 nodes.
% Answer: 349525

:- dynamic parent/2.
:- table same_generation/2.

same_generation(1, 1).
same_generation(X, Y) :- parent(A, X), same_generation(A, B), parent(B, Y).

main :-
    forall(( between(2, 1023, Child), Parent is Child // 2 ), assertz(parent(Parent, Child))),
    aggregate_all(count, same_generation(_, _), Count),
    write(Count), nl.
