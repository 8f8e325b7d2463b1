% Knights' paths on a small board, which the other files of this group run while they watch `improved/1`.
% Answer: 15

main :- nb_setval(best, 0), forall(path(1-1, [1-1], 1), true), nb_getval(best, Best), print(Best), nl.

path(_, _, Length) :- nb_getval(best, Best), Length > Best, improved(Length).
path(Here, Seen, Length) :-
    Length < 15, jump(Here, Next), \+ seen(Next, Seen), Longer is Length + 1, path(Next, [Next|Seen], Longer).

improved(Length) :- nb_setval(best, Length).

jump(X-Y, X1-Y1) :- offset(DX, DY), X1 is X + DX, Y1 is Y + DY, on_board(X1), on_board(Y1).

offset(1, 2).  offset(2, 1).  offset(-1, 2).  offset(-2, 1).
offset(1, -2).  offset(2, -1).  offset(-1, -2).  offset(-2, -1).

on_board(N) :- N >= 1, N =< 5.

seen(Square, [Square|_]).
seen(Square, [_|Squares]) :- seen(Square, Squares).

unused.
