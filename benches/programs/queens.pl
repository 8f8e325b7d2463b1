% Every placement of ten queens: backtracking and comparisons.
% Answer: 724-[7,4,2,9,5,10,8,6,3,1]

main :-
    (   between(1, 20, _), queens(_), fail
    ;   findall(Board, queens(Board), Boards), length(Boards, N), Boards = [First|_], write(N-First), nl
    ).

queens(Board) :- place([1, 2, 3, 4, 5, 6, 7, 8, 9, 10], [], Board).

place([], Board, Board).
place([Row|Rows], Placed, Board) :-
    pick(Queen, [Row|Rows], Rest),
    safe(Placed, Queen, 1),
    place(Rest, [Queen|Placed], Board).

safe([], _, _).
safe([Other|Others], Queen, Distance) :-
    Queen =\= Other + Distance,
    Queen =\= Other - Distance,
    Next is Distance + 1,
    safe(Others, Queen, Next).

pick(X, [X|Xs], Xs).
pick(X, [Y|Ys], [Y|Zs]) :- pick(X, Ys, Zs).
