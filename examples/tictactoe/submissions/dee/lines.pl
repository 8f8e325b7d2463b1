% A second file of the same submission.

line(Board, A, B, C) :-
    member(I-J-K, [1-2-3, 4-5-6, 7-8-9, 1-4-7, 2-5-8, 3-6-9, 1-5-9, 3-5-7]),
    index(I, Board, A),
    index(J, Board, B),
    index(K, Board, C).

three_in_a_row(Board, Player) :-
    line(Board, A, B, C),
    [A, B, C] == [Player, Player, Player],
    !.
