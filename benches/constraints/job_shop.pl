% The shortest schedule for five jobs on four machines, with a disjunction for each two tasks that share a machine.
% Answer: 38

:- use_module(library(clpfd)).

% A job lists its tasks in order, as Machine-Duration.
jobs([[1-3, 2-6, 3-7, 4-3], [2-8, 3-5, 1-9, 4-4], [3-5, 4-4, 1-9, 2-1], [2-5, 1-5, 3-5, 4-8], [3-9, 2-3, 4-5, 1-3]]).

main :-
    jobs(Jobs),
    End in 0..60,
    maplist(job(End), Jobs, Lists),
    append(Lists, Tasks),
    orders(Tasks, Orders, [End]),
    once(labeling([min(End)], Orders)),
    write(End), nl.

job(_, [], []).
job(End, [Machine-Duration|Steps], [task(Machine, Start, Duration)|Tasks]) :-
    Start in 0..60,
    job(End, Steps, Tasks),
    ( Tasks = [task(_, Next, _)|_] -> Start + Duration #=< Next ; Start + Duration #=< End ).

orders([], Rest, Rest).
orders([Task|Tasks], Orders, Rest) :- before_or_after(Tasks, Task, Orders, More), orders(Tasks, More, Rest).

before_or_after([], _, Rest, Rest).
before_or_after([task(M2, S2, D2)|Tasks], task(M1, S1, D1), Orders, Rest) :-
    (   M1 == M2
    ->  First #<==> S1 + D1 #=< S2,
        Second #<==> S2 + D2 #=< S1,
        First + Second #= 1,
        Orders = [First|More]
    ;   Orders = More
    ),
    before_or_after(Tasks, task(M1, S1, D1), More, Rest).
