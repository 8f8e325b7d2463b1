% The course's bridge crossing, by algorithm A with each heuristic.
% Answer: [17,17]

:- ensure_loaded('../../programs/flashlight.pro').

main :-
    (   between(1, 160, _), costs(_), fail
    ;   costs(Costs), write(Costs), nl
    ).

costs(Costs) :-
    Start = bridge([1, 2, 5, 10], [], left), Goal = bridge([], [1, 2, 5, 10], right),
    findall(Cost, (member(H, [h, h_count]), once(algorithm_a(H, Start, Goal, _, Cost))), Costs).
