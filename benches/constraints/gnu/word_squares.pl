% ../word_squares.pl, for GNU Prolog's solver.

main :-
    findall(Word, word(Word), Words),
    Rows = [[A,B,C,D], [E,F,G,H], [I,J,K,L], [M,N,O,P]],
    maplist(fd_relation(Words), [[A,E,I,M], [B,F,J,N], [C,G,K,O], [D,H,L,P]|Rows]),
    flatten(Rows, Letters),
    findall(Letters, fd_labeling(Letters, [variable_method(ff)]), Squares),
    length(Squares, Count),
    write(Count), nl.

word([A,B,C,D]) :-
    between(1, 7, A), between(1, 7, B), between(1, 7, C), between(1, 7, D),
    (((A * 31 + B) * 37 + C) * 41 + D) * (A + 3 * D + B * C) mod 101 < 5.
