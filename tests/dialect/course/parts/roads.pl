% A student's problem, with a search and list predicates that have the same names as ours.

bfs(_, _, mine).

:- use_module('../../../../programs/search.pro').

member(_, _) :- fail.
reverse(_, wrong).
step(_, nowhere).

move(s, a, 1).
move(s, b, 4).
move(a, b, 1).
move(b, g, 5).
move(b, pit, 1).

% Admissible but not consistent, so a closed state has to be opened again.
h(State, g, H) :- ( State == a -> H = 6 ; H = 0 ).

too_high(State, g, H) :- ( State == b -> H = 7 ; H = 0 ).
never_zero(_, g, 1).
