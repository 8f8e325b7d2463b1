% Two sudokus, each solved and shown to have one solution, by full matching and then by plain elimination.
% Answer: [[5,3,9,6,4,2,1,7,8],[7,6,4,3,9,2,5,8,1]]

:- use_module(library(clpfd)).

main :-
    findall(Row, ( member(Different, [all_distinct, all_different]), solve(Different, [Row|_]) ), Rows),
    sort(Rows, Sorted),
    write(Sorted), nl.

solve(Different, Rows) :-
    puzzle(Rows),
    append(Rows, Cells),
    Cells ins 1..9,
    transpose(Rows, Columns),
    blocks(Rows, Blocks),
    append([Rows, Columns, Blocks], Groups),
    maplist(Different, Groups),
    findall(Cells, labeling([ff], Cells), [Cells]).

blocks([], []).
blocks([[], [], []|Rows], Blocks) :- blocks(Rows, Blocks).
blocks([[A,B,C|R1], [D,E,F|R2], [G,H,I|R3]|Rows], [[A,B,C,D,E,F,G,H,I]|Blocks]) :- blocks([R1, R2, R3|Rows], Blocks).

puzzle([[_,6,_, _,_,2, 5,_,_],
        [_,3,_, _,_,_, 4,7,_],
        [_,_,2, _,1,_, _,_,_],
        [_,7,_, 1,_,_, 8,_,_],
        [_,_,9, _,_,_, 6,_,_],
        [_,_,3, 7,2,_, _,_,_],
        [_,_,_, _,_,6, _,_,9],
        [_,4,_, _,_,_, _,_,3],
        [_,_,_, _,_,5, 7,_,_]]).

puzzle([[_,3,_, 6,_,2, _,_,_],
        [_,8,_, 3,7,_, _,_,_],
        [_,_,_, _,8,_, _,9,_],
        [_,_,1, _,3,_, 5,6,_],
        [_,_,8, 4,_,_, _,_,_],
        [_,_,6, _,_,_, _,_,1],
        [9,_,_, _,6,_, _,_,_],
        [_,7,_, 9,5,_, 4,_,_],
        [_,_,_, 7,_,1, _,_,5]]).
