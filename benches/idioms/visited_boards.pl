% Remembering boards of a hundred squares that differ only near their ends.
% Answer: 1024

:- dynamic visited/1.

main :- forall(between(2, 3, _), run(_)), run(Answer), print(Answer), nl.

run(Count) :-
    retractall(visited(_)),
    forall(( between(1, 2, _), board(Board), \+ visited(Board) ), assertz(visited(Board))),
    aggregate_all(count, visited(_), Count).

board(Board) :-
    length(Start, 90), maplist(=(empty), Start),
    length(End, 10), append(Start, End, Board),
    maplist(mark, End).

mark(x).
mark(o).
