% If emptying a jug were free, the cheapest plan would cost 12 and h would not be admissible.

:- ensure_loaded('../../../programs/jugscost.pro').

main :-
    reachable_states(jugs(0,0), States),
    findall(move(State, Next, Cost), ( member(State, States), cheaper_move(State, Next, Cost) ), Moves),
    abolish(move/3),
    maplist(assertz, Moves),
    once(algorithm_a(zero, jugs(0,0), jugs(2,0), _, Least)),
    format("least cost ~d~n", [Least]),
    \+ admissible(h, jugs(0,0), jugs(2,0)),
    \+ consistent(h, jugs(0,0), jugs(2,0)).

cheaper_move(jugs(Large, Small), jugs(NewLarge, NewSmall), Cost) :-
    move(jugs(Large, Small), jugs(NewLarge, NewSmall), Gallons),
    (   NewLarge + NewSmall < Large + Small -> Cost = 0 ; Cost = Gallons ).

zero(_, _, 0).
