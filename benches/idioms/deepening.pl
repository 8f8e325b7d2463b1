% Iterative deepening with call_with_depth_limit/3.
% Answer: 11

main :- forall(between(2, 12, _), once(run(_))), run(Answer), print(Answer), nl.

run(Length) :-
    between(1, 40, Limit),
    call_with_depth_limit(path(1, 389, Moves), Limit, Result),
    Result \== depth_limit_exceeded, !,
    length(Moves, Length).

path(Goal, Goal, []).
path(From, Goal, [Move|Moves]) :- move(Move, From, To), path(To, Goal, Moves).

move(add, From, To) :- To is From + 1.
move(double, From, To) :- To is From * 2.
move(subtract, From, To) :- To is From - 3.
