% Plain list recursion under the flag occurs_check.
% Answer: 20000

:- set_prolog_flag(occurs_check, true).

main :- forall(between(2, 150, _), run(_)), run(Answer), print(Answer), nl.

run(Length) :- count_down(10000, List), join(List, List, Both), size(Both, 0, Length).

count_down(0, []) :- !.
count_down(N, [N|Rest]) :- M is N - 1, count_down(M, Rest).

join([], List, List).
join([Head|Tail], List, [Head|Rest]) :- join(Tail, List, Rest).

size([], Size, Size).
size([_|Tail], Before, Size) :- After is Before + 1, size(Tail, After, Size).
