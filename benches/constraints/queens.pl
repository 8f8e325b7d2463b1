% Every way to place nine queens, found from left to right and then by `ff`.
% Answer: 352-352

:- use_module(library(clpfd)).

main :-
    queens(9, Qs),
    findall(Qs, label(Qs), InOrder),
    findall(Qs, labeling([ff], Qs), FirstFail),
    length(InOrder, Count),
    length(FirstFail, Again),
    write(Count-Again), nl.

queens(N, Qs) :-
    length(Qs, N),
    Qs ins 1..N,
    safe(Qs).

safe([]).
safe([Q|Qs]) :- no_attack(Qs, Q, 1), safe(Qs).

no_attack([], _, _).
no_attack([Other|Qs], Q, Distance) :-
    Q #\= Other,
    Q #\= Other + Distance,
    Q #\= Other - Distance,
    Next is Distance + 1,
    no_attack(Qs, Q, Next).
