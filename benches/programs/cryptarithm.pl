% SEND + MORE = MONEY by generate and test, and DONALD + GERALD = ROBERT column by column.
% Answer: [10652]-[7,2,3,9,7,0]

main :-
    findall(Money, money(Money), Sums),
    (   between(1, 15, _), robert(_), fail
    ;   robert(Robert), write(Sums-Robert), nl
    ).

money(Money) :-
    digit(M, [0, 1, 2, 3, 4, 5, 6, 7, 8, 9], D1), M > 0, digit(S, D1, D2), S > 0,
    digit(E, D2, D3), digit(N, D3, D4), digit(D, D4, D5), digit(O, D5, D6), digit(R, D6, D7), digit(Y, D7, _),
    Money is 10000 * M + 1000 * O + 100 * N + 10 * E + Y,
    Money =:= 1000 * S + 100 * E + 10 * N + D + 1000 * M + 100 * O + 10 * R + E.

robert([R, O, B, E, R, T]) :-
    columns([D, L, A, N, O, D], [D, L, A, R, E, _G], [T, R, E, B, O, R], 0, [0, 1, 2, 3, 4, 5, 6, 7, 8, 9]),
    N \== B.

columns([], [], [], 0, _).
columns([A|As], [B|Bs], [C|Cs], Carry, Free0) :-
    letter(A, Free0, Free1), letter(B, Free1, Free2), letter(C, Free2, Free),
    Sum is A + B + Carry, C =:= Sum mod 10, Next is Sum // 10,
    columns(As, Bs, Cs, Next, Free).

letter(X, Free, Free) :- nonvar(X), !.
letter(X, Free0, Free) :- digit(X, Free0, Free).

digit(X, [X|Xs], Xs).
digit(X, [Y|Ys], [Y|Zs]) :- digit(X, Ys, Zs).
