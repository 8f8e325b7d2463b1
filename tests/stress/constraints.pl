% Posts half a million constraints that each settle a moment later, and then one sum of 50,000 variables.
% Answer: 500000-50000
% Memory: 100 MB

:- use_module(library(clpfd)).

count(0, Total, Total) :- !.
count(N, Before, Total) :- After #= Before + Step, Step #= 1, M #= N - 1, count(M, After, Total).

add(X, Sum, Sum + X).

main :-
    count(500000, 0, Count),
    length(Xs, 50000), Xs ins 1..2, foldl(add, Xs, 0, Sum), Total #= Sum, Total #=< 50000,
    write(Count-Total), nl.
