% tictactoe.pro: tic-tac-toe with Luger's heuristic and alpha-beta search
%
% The board is rows(cols(_,_,_), cols(_,_,_), cols(_,_,_)). An empty square is an
% unbound variable, and a move binds it to 'X' or 'O'. Squares are numbered 1 to
% 9 by rows. MaxMin is +1 for X, who maximises, and -1 for O. Try
%
%   ?- initial_state(Board), bestmove(+1, 2, Board).
%   ?- play.

:- use_module('games.pro').
:- use_module('games_play.pro').

%!  initial_state(-Board) is det.

initial_state(rows(cols(_,_,_), cols(_,_,_), cols(_,_,_))).

%!  index(?Number, ?Board, ?Square) is nondet.
%   Square is the square of Board that has that Number. The clauses give the
%   order in which moves are tried: the centre, the corners, the edges.

index(5, rows(_, cols(_,Square,_), _), Square).
index(1, rows(cols(Square,_,_), _, _), Square).
index(3, rows(cols(_,_,Square), _, _), Square).
index(7, rows(_, _, cols(Square,_,_)), Square).
index(9, rows(_, _, cols(_,_,Square)), Square).
index(2, rows(cols(_,Square,_), _, _), Square).
index(4, rows(_, cols(Square,_,_), _), Square).
index(6, rows(_, cols(_,_,Square), _), Square).
index(8, rows(_, _, cols(_,Square,_)), Square).

%!  move(+MaxMin, ?Square) is semidet.
%   Binds Square to that player's mark.

move(+1, 'X').
move(-1, 'O').
:- if(+1 \== 1).    % In SWI-Prolog +1 is a compound term, and not the number.
move(1, 'X').
:- endif.

%!  successors(+Board, +MaxMin, -Children) is det.
%   Children are the boards that MaxMin can move to, in move order.

successors(Board, MaxMin, Children) :-
    findall(Child, child_board(MaxMin, Board, _, Child), Children).

% The move is made on a copy, so that Board stays as it is.
child_board(MaxMin, Board, Number, Child) :-
    copy_term(Board, Child),
    index(Number, Child, Square),
    var(Square),
    move(MaxMin, Square).

%!  board_line(+Board, -A, -B, -C) is multi.
%   A, B and C are the squares of a row, a column or a diagonal.

board_line(rows(cols(A,B,C), _, _), A, B, C).
board_line(rows(_, cols(A,B,C), _), A, B, C).
board_line(rows(_, _, cols(A,B,C)), A, B, C).
board_line(rows(cols(A,_,_), cols(B,_,_), cols(C,_,_)), A, B, C).
board_line(rows(cols(_,A,_), cols(_,B,_), cols(_,C,_)), A, B, C).
board_line(rows(cols(_,_,A), cols(_,_,B), cols(_,_,C)), A, B, C).
board_line(rows(cols(A,_,_), cols(_,B,_), cols(_,_,C)), A, B, C).
board_line(rows(cols(_,_,A), cols(_,B,_), cols(C,_,_)), A, B, C).

%!  three_in_a_row(+Board, +Player) is semidet.
%   Player, 'X' or 'O', has a line. The test is ==, since = would fill empty squares.

three_in_a_row(Board, Player) :-
    board_line(Board, A, B, C),
    A == Player,
    B == Player,
    C == Player,
    !.

%!  won(+Board, -MaxMin) is semidet.

won(Board, MaxMin) :-
    (   three_in_a_row(Board, 'X')
    ->  MaxMin = 1
    ;   three_in_a_row(Board, 'O')
    ->  MaxMin = -1
    ).

%!  evaluate(+Board, -Value) is det.
%   Luger's heuristic: the lines still open to X minus those still open to O.

evaluate(Board, Value) :-
    open_lines(Board, 'X', ForX),
    open_lines(Board, 'O', ForO),
    Value is ForX - ForO.

% A line is open if the player's mark would fit all three squares. findall/3
% undoes the bindings that this makes.
open_lines(Board, Player, Count) :-
    findall(open, board_line(Board, Player, Player, Player), Lines),
    length(Lines, Count).

%!  bestmove(+MaxMin, +Depth, ?Board) is semidet.
%   Makes MaxMin's best move in Board itself, looking Depth plies ahead. Fails
%   if the game is over, as there is then no child to unify with.

bestmove(MaxMin, Depth, Board) :-
    must_be(positive_integer, Depth),
    games:alphabeta(MaxMin, Depth, Board, _Value, Child),
    Board = Child.

%!  state_picture(+Board, -Rows) is det.

state_picture(rows(cols(A,B,C), cols(D,E,F), cols(G,H,I)), [[A,B,C], [D,E,F], [G,H,I]]).

%!  play is det.
%!  play(+MaxMin, +Depth, +Board, +Person) is det.
%   Plays a game from Board with MaxMin to move. Person is your side, +1 or -1,
%   and the computer looks Depth plies ahead; from 6 it never makes a mistake.

play :-
    format("You are X. Type the number of a square.~n"),
    format("To be O against depth 2, try  initial_state(B), play(+1, 2, B, -1).~n"),
    initial_state(Board),
    play(+1, 6, Board, +1).

play(MaxMin, Depth, Board, Person) :-
    play_game(child_board, show_board, MaxMin, Depth, Board, Person).

%!  show_board(+Board) is det.
%   Prints Board, with its number in each empty square.

show_board(Board) :-
    findall(Shown, ( between(1, 9, Number), shown_square(Board, Number, Shown) ), Squares),
    format(" ~w | ~w | ~w~n---+---+---~n ~w | ~w | ~w~n---+---+---~n ~w | ~w | ~w~n", Squares).

shown_square(Board, Number, Shown) :-
    index(Number, Board, Square),
    (   var(Square) -> Shown = Number ; Shown = Square ).
