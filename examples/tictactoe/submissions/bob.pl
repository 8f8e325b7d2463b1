% bagof/3 fails where there is no move, and = fills empty squares where == was meant.

:- use_module(games).

move(+1, 'X').
move(-1, 'O').

successors(Board, MaxMin, Children) :-
    bagof(Child, child(Board, MaxMin, Child), Children).

child(Board, MaxMin, Child) :-
    copy_term(Board, Child),
    index(_, Child, Square),
    var(Square),
    move(MaxMin, Square).

line(Board, A, B, C) :-
    member(I-J-K, [1-2-3, 4-5-6, 7-8-9, 1-4-7, 2-5-8, 3-6-9, 1-5-9, 3-5-7]),
    index(I, Board, A),
    index(J, Board, B),
    index(K, Board, C).

three_in_a_row(Board, Player) :-
    line(Board, A, B, C),
    [A, B, C] = [Player, Player, Player],
    !.

won(Board, +1) :- three_in_a_row(Board, 'X').
won(Board, -1) :- three_in_a_row(Board, 'O').

evaluate(Board, Value) :-
    aggregate_all(count, line(Board, 'X', 'X', 'X'), ForX),
    aggregate_all(count, line(Board, 'O', 'O', 'O'), ForO),
    Value is ForX - ForO.

bestmove(MaxMin, Depth, Board) :-
    alphabeta(MaxMin, Depth, Board, _, Child),
    Board = Child.
