% Tests for the five predicates of the tic-tac-toe assignment. Try
%
%   hornlet --grade submissions tests.pl

:- under_test([move/2, successors/3, three_in_a_row/2, evaluate/2, bestmove/3]).

% The assignment gives the students these.
user:initial_state(rows(cols(_,_,_), cols(_,_,_), cols(_,_,_))).

user:index(5, rows(_, cols(_,Square,_), _), Square).
user:index(1, rows(cols(Square,_,_), _, _), Square).
user:index(3, rows(cols(_,_,Square), _, _), Square).
user:index(7, rows(_, _, cols(Square,_,_)), Square).
user:index(9, rows(_, _, cols(_,_,Square)), Square).
user:index(2, rows(cols(_,Square,_), _, _), Square).
user:index(4, rows(_, cols(Square,_,_), _), Square).
user:index(6, rows(_, cols(_,_,Square), _), Square).
user:index(8, rows(_, _, cols(_,Square,_)), Square).

%!  board(+Picture, -Board) is det.
%   Picture is an atom such as 'X../.O./...', with a dot for each empty square.

board(Picture, rows(cols(A,B,C), cols(D,E,F), cols(G,H,I))) :-
    atom_chars(Picture, Chars),
    exclude(==(/), Chars, Marks),
    maplist(square, Marks, [A,B,C,D,E,F,G,H,I]).

square(Mark, Square) :-
    (   Mark == '.' -> true ; Square = Mark ).

:- begin_tests(move).

test(marks, true(X-O == 'X'-'O')) :-
    move(+1, X),
    move(-1, O).

:- end_tests(move).

:- begin_tests(successors).

test(two_left, [points(2), true(Children =@= [First, Second])]) :-
    board('XOX/OXO/O..', Board),
    board('XOX/OXO/O.X', First),
    board('XOX/OXO/OX.', Second),
    successors(Board, +1, Children).
test(full_board, true(Children == [])) :-
    board('XOX/OXO/OXO', Board),
    successors(Board, +1, Children).

:- end_tests(successors).

:- begin_tests(three_in_a_row).

test(lines, forall(member(Picture, ['XXX/OO./...', 'OX./OX./.X.', 'X.O/.XO/..X', 'O.X/OX./X..']))) :-
    board(Picture, Board),
    once(three_in_a_row(Board, 'X')).
test(empty_squares, fail) :-
    board('XX./OO./...', Board),
    three_in_a_row(Board, 'X').

:- end_tests(three_in_a_row).

:- begin_tests(evaluate).

test(centre, true(Value == 4)) :-
    board('.../.X./...', Board),
    evaluate(Board, Value).
test(binds_nothing, true(Board =@= Before)) :-
    board('.O./.X./...', Board),
    copy_term(Board, Before),
    evaluate(Board, _).

:- end_tests(evaluate).

:- begin_tests(bestmove).

test(wins, [points(2), true(Board =@= After)]) :-
    board('XX./OO./...', Board),
    board('XXX/OO./...', After),
    bestmove(+1, 2, Board).
test(blocks, [points(2), hidden, true(Board =@= After)]) :-
    board('XX./.O./...', Board),
    board('XXO/.O./...', After),
    bestmove(-1, 2, Board).

:- end_tests(bestmove).
