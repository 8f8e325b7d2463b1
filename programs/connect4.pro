% connect4.pro: Connect-4 on a board of any size, with alpha-beta search
%
% A board is board(Rows, Need, Columns): its height, the length of a winning
% line, and for each column a list of the pieces b and w, from the bottom up.
% Black is MAX, +1, and White is MIN, -1. Try
%
%   ?- example_board(Board), show_search(+1, 2, Board).
%   ?- play.

:- use_module('games.pro').
:- use_module('games_play.pro').
:- use_module('tables.pro', [square_text/2]).

%!  initial_state(-Board) is det.
%   The usual board: 7 columns of 6 rows, and 4 in a line to win.

initial_state(board(6, 4, [[], [], [], [], [], [], []])).

%!  example_board(-Board) is det.
%   A position on 4 columns of 4 rows, with 3 in a line to win and Black to move.

example_board(board(4, 3, [[b,w,w,b], [w], [b], [w]])).

%!  default_depth(-Plies) is det.
%   How far ahead the computer looks in play/0.

default_depth(6).

player_piece(MaxMin, Piece) :-
    (   MaxMin > 0 -> Piece = b ; Piece = w ).

% ----------------------------------------------------------------------- Moves

%!  drop(+Piece, ?Column, +Board, -Next) is nondet.
%   Next is Board with Piece on top of a Column that had room, counting from 1.

drop(Piece, Column, board(Rows, Need, Columns), board(Rows, Need, NewColumns)) :-
    length(Columns, Width),
    between(1, Width, Column),
    nth1(Column, Columns, Pieces, Others),
    length(Pieces, Height),
    Height < Rows,
    append(Pieces, [Piece], NewPieces),
    nth1(Column, NewColumns, NewPieces, Others).

%!  successors(+Board, +MaxMin, -Children) is det.
%   Children are the boards that MaxMin can move to, from left to right.

successors(Board, MaxMin, Children) :-
    findall(Child, child_board(MaxMin, Board, _, Child), Children).

child_board(MaxMin, Board, Column, Child) :-
    player_piece(MaxMin, Piece),
    drop(Piece, Column, Board, Child).

%!  best_column(+MaxMin, +Depth, +Board, -Column) is semidet.
%   Column is MaxMin's best move, looking Depth plies ahead. Fails if the game is over.

best_column(MaxMin, Depth, Board, Column) :-
    must_be(positive_integer, Depth),
    games:alphabeta(MaxMin, Depth, Board, _Value, Child),
    once(child_board(MaxMin, Board, Column, Child)).

% ----------------------------------------------------------------------- Lines

%!  won(+Board, -MaxMin) is semidet.

won(board(_, Need, Columns), MaxMin) :-
    length(Line, Need),
    member(MaxMin-Piece, [1-b, -1-w]),
    maplist(=(Piece), Line),
    line_in(Columns, Line),
    !.

%!  evaluate(+Board, -Value) is det.
%   The lines still open to Black minus those still open to White. On a very
%   large board this is kept under 100 in size, so that it never outranks a win.

evaluate(Board, Value) :-
    findall(Score, ( board_line(Board, Line), line_score(Line, Score) ), Scores),
    sum_list(Scores, Sum),
    Value is max(-99, min(99, Sum)).

% A line that is open to both players, or to neither, makes no difference.
line_score(Line, Score) :-
    (   memberchk(b, Line)
    ->  \+ memberchk(w, Line),
        Score = 1
    ;   memberchk(w, Line),
        Score = -1
    ).

%!  board_line(+Board, -Line) is nondet.
%   Line is a line of winning length, as a list of b, w and empty.

board_line(board(Rows, Need, Columns), Line) :-
    maplist(whole_column(Rows), Columns, Squares),
    length(Line, Need),
    line_in(Squares, Line).

whole_column(Rows, Pieces, Squares) :-
    length(Squares, Rows),
    append(Pieces, Above, Squares),
    maplist(=(empty), Above).

%!  line_in(+Columns, ?Line) is nondet.
%   Line, whose length is known, runs up one column or across adjacent ones.

line_in(Columns, Line) :-
    member(Column, Columns),
    stretch_of(Column, Line).
line_in(Columns, Line) :-
    same_length(Line, Adjacent),
    stretch_of(Columns, Adjacent),
    levelled(Adjacent, Level),
    row_across(Level, Line).

stretch_of(List, Stretch) :-
    append(_, Rest, List),
    append(Stretch, _, Rest).

% A diagonal becomes a row when each column sinks one square more than the last.
levelled(Columns, Columns).
levelled(Columns, Sunk) :-
    sunk_columns(Columns, Sunk).
levelled(Columns, Sunk) :-
    reverse(Columns, Mirrored),
    sunk_columns(Mirrored, Sunk).

sunk_columns([], []).
sunk_columns([Column|Columns], [Column|Sunk]) :-
    bottom_row(Columns, _, Above),
    sunk_columns(Above, Sunk).

row_across(Columns, Row) :-
    bottom_row(Columns, Bottom, Above),
    (   Row = Bottom
    ;   row_across(Above, Row)
    ).

bottom_row([], [], []).
bottom_row([[Square|Higher]|Columns], [Square|Row], [Higher|Above]) :-
    bottom_row(Columns, Row, Above).

% ------------------------------------------------------------- Showing, playing

%!  state_picture(+Board, -Picture) is det.

state_picture(board(Rows, _, Columns), Picture) :-
    numlist(1, Rows, Upwards),
    reverse(Upwards, Downwards),
    findall(Row, ( member(Y, Downwards), maplist(square_picture(Y), Columns, Row) ), Picture).

square_picture(Y, Pieces, Picture) :-
    (   nth1(Y, Pieces, b) -> Picture = black
    ;   nth1(Y, Pieces, w) -> Picture = white
    ;   Picture = ''
    ).

%!  show_board(+Board) is det.
%   Prints Board above the numbers of its columns.

show_board(Board) :-
    state_picture(Board, Rows),
    forall(member(Row, Rows), ( maplist(square_text, Row, Texts), show_row(Texts) )),
    Board = board(_, _, Columns),
    findall(Number, nth1(Number, Columns, _), Numbers),
    show_row(Numbers).

show_row(Texts) :-
    forall(member(Text, Texts), format("~|~t~w~3+", [Text])),
    nl.

%!  play is det.
%!  play(+MaxMin, +Depth, +Board, +Person) is det.
%   Plays a game from Board with MaxMin to move. Person is your side, +1 or -1,
%   and the computer looks Depth plies ahead.

play :-
    format("You are Black, b. Type the number of a column.~n"),
    format("To be White against depth 2, try  initial_state(B), play(+1, 2, B, -1).~n"),
    initial_state(Board),
    default_depth(Depth),
    play(+1, Depth, Board, +1).

play(MaxMin, Depth, Board, Person) :-
    play_game(child_board, show_board, MaxMin, Depth, Board, Person).
