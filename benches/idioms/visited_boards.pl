% Remembering boards of a hundred squares that differ only near their ends.
% Answer: 4096

:- dynamic visited/1.

main :- forall(between(2, 12, _), run(_)), run(Answer), print(Answer), nl.

run(Count) :-
    retractall(visited(_)),
    forall(( between(1, 2, _), board(Board), \+ visited(Board) ), assertz(visited(Board))),
    aggregate_all(count, visited(_), Count).

board(Board) :-
    length(Start, 88), maplist(=(empty), Start),
    length(End, 12), append(Start, End, Board),
    maplist(mark, End).

mark(x).
mark(o).
