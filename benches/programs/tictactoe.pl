% The course's tic-tac-toe: alpha-beta from the empty board, at every depth.
% Answer: [5,5,5,5,5,5,5,5,5]

:- ensure_loaded('../../programs/tictactoe.pro').

main :-
    (   between(1, 2, _), openings(_), fail
    ;   openings(Squares), write(Squares), nl
    ).

openings(Squares) :- findall(Square, (between(1, 9, Depth), opening(Depth, Square)), Squares).

opening(Depth, Square) :- initial_state(Board), bestmove(1, Depth, Board), index(Square, Board, Mark), Mark == 'X'.
