% A student's game, with a search that has the same name as ours. Take one or two sticks; the last stick wins.

:- use_module('../../../../programs/games.pro').

alphabeta(_, _, _, mine, mine).

successors(nim(Sticks, _), MaxMin, Children) :-
    findall(nim(Left, MaxMin), ( between(1, 2, Taken), Left is Sticks - Taken, Left >= 0 ), Children).

evaluate(nim(Sticks, Mover), Value) :-
    (   Sticks =:= 0 -> Value = Mover ; Value = 0 ).
