% Every way to place nine queens, and then the first that `ff` finds for seventy.
% Answer: 352-49

:- use_module(library(clpfd)).

main :-
    findall(Qs, ( queens(9, Qs), label(Qs) ), Boards),
    length(Boards, Count),
    queens(70, Large),
    once(labeling([ff, enum], Large)),
    last(Large, Last),
    write(Count-Last), nl.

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
