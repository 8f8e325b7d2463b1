% The magic squares of order four that have 1 in a corner.
% Answer: 208

:- use_module(library(clpfd)).

main :-
    Cells = [A,B,C,D, E,F,G,H, I,J,K,L, M,N,O,P],
    Cells ins 1..16,
    all_different(Cells),
    maplist(line, [[A,B,C,D], [E,F,G,H], [I,J,K,L], [M,N,O,P], [A,E,I,M], [B,F,J,N], [C,G,K,O], [D,H,L,P],
                   [A,F,K,P], [D,G,J,M]]),
    A = 1,
    D #< M,
    findall(Cells, labeling([ff], Cells), Squares),
    length(Squares, Count),
    write(Count), nl.

line([W,X,Y,Z]) :- W + X + Y + Z #= 34.
