% The soonest that eight tasks can end when they share a crew of eight, by cumulative/2.
% Answer: 14

:- use_module(library(clpfd)).

main :-
    End in 0..24,
    maplist(task(End), [6-3, 4-5, 5-2, 3-4, 2-6, 4-3, 3-5, 2-2], Tasks, Starts),
    cumulative(Tasks, [limit(8)]),
    once(labeling([ff, min(End)], [End|Starts])),
    write(End), nl.

task(End, Duration-Crew, task(Start, Duration, Finish, Crew, _), Start) :-
    Start in 0..24,
    Finish #=< End.
