% ../magic_square.pl, for GNU Prolog's solver.

main :-
    Cells = [A,B,C,D, E,F,G,H, I,J,K,L, M,N,O,P],
    fd_domain(Cells, 1, 16),
    fd_all_different(Cells),
    maplist(line, [[A,B,C,D], [E,F,G,H], [I,J,K,L], [M,N,O,P], [A,E,I,M], [B,F,J,N], [C,G,K,O], [D,H,L,P],
                   [A,F,K,P], [D,G,J,M]]),
    A = 1,
    D #< M,
    findall(Cells, fd_labeling(Cells, [variable_method(ff)]), Squares),
    length(Squares, Count),
    write(Count), nl.

line([W,X,Y,Z]) :- W + X + Y + Z #= 34.
