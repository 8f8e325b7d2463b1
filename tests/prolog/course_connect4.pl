% Connect-4's moves, wins and heuristic. The deeper searches are in tests/dialect/course/connect4.pl.

:- ensure_loaded('../../programs/connect4.pro').

:- begin_tests(connect4).

test(a_piece_lands_on_top, Next == board(4, 3, [[b,w,w,b], [w], [b,w], [w]])) :-
    example_board(Board),
    drop(w, 3, Board, Next).
test(a_full_column_takes_no_piece, all(Column == [2, 3, 4])) :-
    example_board(Board),
    drop(b, Column, Board, _).
test(a_column_must_be_on_the_board, [forall(member(Column, [0, 5])), fail]) :-
    example_board(Board),
    drop(b, Column, Board, _).
test(successors_go_left_to_right, Children == [board(1, 2, [[w], [b], []]), board(1, 2, [[], [b], [w]])]) :-
    successors(board(1, 2, [[], [b], []]), -1, Children).
test(lines_run_in_four_directions,
     [ forall(member(Columns, [[[b], [b], [b]], [[], [], [b,b,b]], [[b], [w,b], [w,w,b]], [[w,w,b], [w,b], [b]]])),
       Winner == 1
     ]) :-
    won(board(3, 3, Columns), Winner).
test(the_usual_board_has_69_lines, Count == 69) :-
    initial_state(Board),
    aggregate_all(count, board_line(Board, _), Count).
test(white_has_one_immediate_win, all(Column-Winner == [2-(-1)])) :-
    drop(w, Column, board(6, 4, [[b,w,b,w], [b,b], [b,w], [w], [], [w], [b,w]]), Next),
    won(Next, Winner).
test(leaves_of_the_two_ply_tree, all(Leaves == [[-1,-2,-1], [-2,-4,-1], [-3,-3,-1]])) :-
    example_board(Board),
    drop(b, _, Board, Child),
    successors(Child, -1, Replies),
    maplist(evaluate, Replies, Leaves).
test(two_plies_choose_column_two, Column == 2) :-
    example_board(Board),
    best_column(+1, 2, Board, Column).
test(a_finished_game_has_no_best_column, [forall(member(Columns, [[[b,b], [w]], [[b], [w]]])), fail]) :-
    Columns = [First|_],
    length(First, Rows),
    best_column(-1, 2, board(Rows, 2, Columns), _).

:- end_tests(connect4).
