% ../queens.pl, for GNU Prolog's solver.

main :-
    findall(Qs, ( queens(9, Qs), fd_labeling(Qs) ), Boards),
    length(Boards, Count),
    queens(70, Large),
    once(fd_labeling(Large, [variable_method(ff)])),
    last(Large, Last),
    write(Count-Last), nl.

queens(N, Qs) :-
    length(Qs, N),
    fd_domain(Qs, 1, N),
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
