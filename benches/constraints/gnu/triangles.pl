% ../triangles.pl, for GNU Prolog's solver.

main :-
    fd_domain([A, B, C], 1, 130),
    A #=< B,
    A*A + B*B #= C*C,
    findall(C, fd_labeling([A, B, C]), Found),
    length(Found, Count),
    write(Count), nl.
