% Squares whose rows and columns are all words of a made-up language, by tuples_in/2.
% Answer: 2119

:- use_module(library(clpfd)).

main :-
    findall(Word, word(Word), Words),
    Rows = [[A,B,C,D], [E,F,G,H], [I,J,K,L], [M,N,O,P]],
    tuples_in([[A,E,I,M], [B,F,J,N], [C,G,K,O], [D,H,L,P]|Rows], Words),
    append(Rows, Letters),
    findall(Letters, labeling([ff], Letters), Squares),
    length(Squares, Count),
    write(Count), nl.

word([A,B,C,D]) :-
    between(1, 7, A), between(1, 7, B), between(1, 7, C), between(1, 7, D),
    (((A * 31 + B) * 37 + C) * 41 + D) * (A + 3 * D + B * C) mod 101 < 5.
