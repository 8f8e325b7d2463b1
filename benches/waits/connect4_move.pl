% The computer's reply in a game of Connect-4, at the depth that play/0 uses.
% Answer: 4

:- ensure_loaded('../../programs/connect4.pro').

main :-
    default_depth(Depth),
    best_column(-1, Depth, board(6, 4, [[], [], [w], [b, w, b], [b], [], []]), Column), write(Column), nl.
