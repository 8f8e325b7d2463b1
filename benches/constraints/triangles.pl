% The right-angled triangles with whole sides of at most 130, which needs products.
% Answer: 75

:- use_module(library(clpfd)).

main :-
    [A, B, C] ins 1..130,
    A #=< B,
    A*A + B*B #= C*C,
    findall(C, label([A, B, C]), Found),
    length(Found, Count),
    write(Count), nl.
