% The course's Connect-4: alpha-beta from the empty 7 x 6 board.
% Answer: 2

:- ensure_loaded('../../programs/connect4.pro').

main :- best_column(1, 5, board(6, 4, [[], [], [], [], [], [], []]), Column), write(Column), nl.
