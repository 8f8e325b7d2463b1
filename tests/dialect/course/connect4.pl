% Connect-4 searched deeply: the small example to its end, and wins and threats on the usual board.

:- ensure_loaded('../../../programs/connect4.pro').

main :-
    example_board(Board),
    forall(drop(b, Column, Board, Child),
           ( alphabeta(-1, 1, Child, Shallow, _),
             alphabeta(-1, 8, Child, Value, _),
             Plies is 9 - (abs(Value) - 100),
             (   Value > 0 -> Result = wins ; Result = loses ),
             format("column ~d: ~d at two plies, and ~w in ~d plies~n", [Column, Shallow, Result, Plies])
           )),
    findall(Column, ( between(1, 5, Depth), best_column(+1, Depth, Board, Column) ), Columns),
    format("depths 1 to 5 choose ~w~n", [Columns]),
    default_depth(Default),
    best_column(-1, Default, board(6, 4, [[b,w,b,w], [b,b], [b,w], [w], [], [w], [b,w]]), Win),
    format("White wins at column ~d~n", [Win]),
    best_column(-1, Default, board(6, 4, [[b,b,b], [], [], [w], [], [], [w]]), Block),
    format("White blocks at column ~d~n", [Block]).
