% evaluate/2 never ends, bestmove/3 is not written, and a directive halts.

move(+1, 'X').
move(-1, 'O').

:- initial_state(Board), print(Board), nl, halt.

successors(Board, MaxMin, Children) :-
    findall(Board, ( index(_, Board, Square), var(Square), move(MaxMin, Square) ), Children).

evaluate(Board, Value) :-
    evaluate(Board, Value).
