% Measuring a goal. Nothing here counts an inference, so a count is the goal's own.

:- module('$timing', [time/1, call_time/2]).

:- meta_predicate time(0), call_time(0, -).

%!  time(:Goal) is nondet.
%   Runs Goal, and prints the inferences and time that it took to find each solution, to fail, or to raise an error.
time(Goal) :-
    '$usage'(Usage),
    Start = start(Usage),
    (   catch(timed(Goal, Start, Last), Ball, report_and_throw(Start, Ball)),
        (   Last == true -> ! ; true )
    ;   report(Start),
        fail
    ).

timed(Goal, Start, Last) :-
    solution(Goal, Last),
    report(Start),
    restart_on_redo(Last, Start).

report(start(Usage)) :- '$report_time'(Usage).

report_and_throw(Start, Ball) :- report(Start), '$rethrow'(Ball).

%!  call_time(:Goal, -Used) is nondet.
%   Runs Goal. Used is [inferences(N), cpu(Seconds), wall(Seconds)], the cost of finding that solution.
call_time(Goal, Used) :-
    '$usage'(Usage),
    Start = start(Usage),
    solution(Goal, Last),
    arg(1, Start, Since),
    '$used_since'(Since, Cost),
    restart_on_redo(Last, Start),
    Used = Cost.

solution(Goal, Last) :-
    '$level'(Before),
    call(Goal),
    (   '$deterministic'(Before) -> Last = true ; Last = false ).

% What runs between one solution and the request for the next is not the goal's.
restart_on_redo(true, _).
restart_on_redo(false, Start) :-
    (   true
    ;   '$usage'(Usage),
        nb_setarg(1, Start, Usage),
        fail
    ).
