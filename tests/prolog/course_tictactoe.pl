% Tic-tac-toe's board, moves and heuristic. The deeper searches are in tests/dialect/course/tictactoe.pl.

:- ensure_loaded('../../programs/tictactoe.pro').
:- include('../dialect/course/parts/boards.pl').

:- begin_tests(tictactoe).

test(moves_go_centre_corners_edges, all(Number == [5, 1, 3, 7, 9, 2, 4, 6, 8])) :-
    index(Number, _, _).
test(squares_are_numbered_by_rows, Squares == [a, b, c, d, e, f, g, h, i]) :-
    board(abcdefghi, Board),
    findall(Square, ( between(1, 9, Number), index(Number, Board, Square) ), Squares).
test(a_move_binds_the_mark, [nondet, Marks == ['X', 'X', 'O']]) :-
    maplist(move, [+1, 1, -1], Marks).
test(successors_come_in_move_order, Children =@= Expected) :-
    board('XOX.O.X.O', Board),
    successors(Board, +1, Children),
    maplist(board, ['XOXXO.X.O', 'XOX.OXX.O', 'XOX.O.XXO'], Expected).
test(successors_share_no_variables, Count == 81) :-
    initial_state(Board),
    successors(Board, -1, Children),
    term_variables(Board-Children, Variables),
    length(Variables, Count).
test(a_full_board_has_no_successors, Children == []) :-
    board('XOXXOOOXX', Board),
    successors(Board, -1, Children).
test(every_line_wins,
     forall(member(Text, ['OOO......', '...OOO...', '......OOO', 'O..O..O..', '.O..O..O.', '..O..O..O',
                          'O...O...O', '..O.O.O..']))) :-
    board(Text, Board),
    three_in_a_row(Board, 'O'),
    \+ three_in_a_row(Board, 'X'),
    won(Board, -1).
test(empty_squares_make_no_line, fail) :-
    board('XX.......', Board),
    three_in_a_row(Board, 'X').
test(evaluate_counts_open_lines_and_binds_nothing,
     [forall(member(Text-Expected, ['XO.......'-1, '.X..O....'-(-2), 'O...X....'-1])),
      Value-Board =@= Expected-Same]) :-
    board(Text, Board),
    board(Text, Same),
    evaluate(Board, Value).
test(two_ply_values_of_centre_corner_and_edge, Values == [1, -1, -2]) :-
    maplist(board, ['....X....', 'X........', '.X.......'], Boards),
    findall(Value, ( member(Board, Boards), minimax(-1, 1, Board, Value, _) ), Values).
test(bestmove_binds_one_square_of_the_board_itself, Board =@= Expected) :-
    initial_state(Board),
    bestmove(+1, 2, Board),
    board('....X....', Expected).
test(bestmove_fails_when_the_game_is_over, [forall(member(Text, ['XXXOO....', 'XOXXOOOXX'])), fail]) :-
    board(Text, Board),
    bestmove(-1, 2, Board).
test(a_win_scores_its_unused_depth, Values == [102, -102]) :-
    board('XX.OO.XO.', Board),
    findall(Value, ( member(MaxMin, [+1, -1]), alphabeta(MaxMin, 3, Board, Value, _) ), Values).
test(bestmove_must_look_ahead, throws(error(type_error(positive_integer, 0), _))) :-
    initial_state(Board),
    bestmove(+1, 0, Board).
test(there_are_only_two_players, throws(error(domain_error(_, 'X'), _))) :-
    initial_state(Board),
    bestmove('X', 2, Board).

:- end_tests(tictactoe).
