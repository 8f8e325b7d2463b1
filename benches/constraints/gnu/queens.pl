% ../queens.pl, for GNU Prolog's solver.

main :-
    queens(9, Qs),
    findall(Qs, fd_labeling(Qs), InOrder),
    findall(Qs, fd_labeling(Qs, [variable_method(ff)]), FirstFail),
    length(InOrder, Count),
    length(FirstFail, Again),
    write(Count-Again), nl.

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
