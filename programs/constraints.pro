% constraints.pro: four constraint satisfaction problems, for library(clpfd)
%
% Each model gives its variables their domains and states the constraints. It
% does not search: labelling does that. Try
%
%   ?- colouring(Regions), label(Regions), print_colouring(Regions).
%   ?- queens(8, Rows), labeling([ff], Rows).
%   ?- queens(4, Rows), show_labeling([], Rows).
%   ?- send_more(Letters).
%   ?- puzzle(Rows), sudoku(Rows), maplist(label, Rows), maplist(writeln, Rows).

:- use_module(library(clpfd)).

%!  colouring(-Regions) is det.
%   Regions are the colours, from 1 to 3, of the states and territories of
%   Australia. Neighbours differ.

colouring([WA, NT, SA, Q, NSW, V, T]) :-
    [WA, NT, SA, Q, NSW, V, T] ins 1..3,
    WA #\= NT,
    WA #\= SA,
    NT #\= SA,
    NT #\= Q,
    SA #\= Q,
    SA #\= NSW,
    SA #\= V,
    Q #\= NSW,
    NSW #\= V.

%!  print_colouring(+Regions) is det.

print_colouring(Regions) :-
    maplist(print_region, ['WA', 'NT', 'SA', 'Q', 'NSW', 'V', 'T'], Regions).

print_region(Name, Number) :-
    nth1(Number, [red, green, blue], Colour),
    format("~w: ~w~n", [Name, Colour]).

%!  queens(+N, -Rows) is semidet.
%   There is a queen in each column of an N by N board, and Rows lists the row
%   of each. No two share a row or a diagonal.

queens(N, Rows) :-
    length(Rows, N),
    Rows ins 1..N,
    safe(Rows).

safe([]).
safe([Row|Rows]) :-
    no_attack(Rows, Row, 1),
    safe(Rows).

no_attack([], _, _).
no_attack([Other|Others], Row, Distance) :-
    Row #\= Other,
    abs(Row - Other) #\= Distance,
    Further #= Distance + 1,
    no_attack(Others, Row, Further).

%!  send_more(-Letters) is det.
%   Each letter of SEND + MORE = MONEY stands for a different digit, and no
%   number starts with 0.

send_more([S, E, N, D, M, O, R, Y]) :-
    [S, E, N, D, M, O, R, Y] ins 0..9,
    all_different([S, E, N, D, M, O, R, Y]),
    S #\= 0,
    M #\= 0,
               1000*S + 100*E + 10*N + D
             + 1000*M + 100*O + 10*R + E
    #= 10000*M + 1000*O + 100*N + 10*E + Y.

%!  sudoku(?Rows) is semidet.
%   Rows is a list of nine lists of nine digits. No digit occurs twice in a
%   row, a column or a block.

sudoku(Rows) :-
    length(Rows, 9),
    maplist(same_length(Rows), Rows),
    append(Rows, Cells),
    Cells ins 1..9,
    maplist(all_distinct, Rows),
    transpose(Rows, Columns),
    maplist(all_distinct, Columns),
    bands(Rows).

bands([]).
bands([Top, Middle, Bottom|Rows]) :-
    blocks(Top, Middle, Bottom),
    bands(Rows).

blocks([], [], []).
blocks([A, B, C|Top], [D, E, F|Middle], [G, H, I|Bottom]) :-
    all_distinct([A, B, C, D, E, F, G, H, I]),
    blocks(Top, Middle, Bottom).

%!  puzzle(-Rows) is det.

puzzle([[_, _, _,  2, 8, _,  _, _, _],
        [6, _, _,  _, _, 5,  _, _, _],
        [7, _, _,  _, _, 9,  _, 3, _],

        [_, _, 8,  7, _, 4,  5, _, _],
        [4, _, _,  _, 6, _,  _, _, 9],
        [_, _, 2,  _, _, _,  _, _, 7],

        [_, _, _,  _, _, 7,  _, _, _],
        [1, _, _,  8, 3, _,  2, _, _],
        [_, _, _,  5, 1, _,  _, _, _]]).
