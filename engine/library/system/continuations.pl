% Delimited continuations. shift/1, and what a continuation is made of, are in src/tabling/continuation.rs.

:- module('$continuations', [reset/3, call_continuation/1]).

:- meta_predicate reset(0, ?, -).

%!  reset(:Goal, ?Ball, -Rest) is nondet.
%   Runs Goal. If that calls shift(Ball), Rest is a goal that does what was left of it, and otherwise Rest is 0.
reset(Goal, Ball, Rest) :- '$reset'(Goal, Ball, Rest).

%!  call_continuation(+Steps) is nondet.
%   Runs what a shift/1 left undone. The Rest that reset/3 gives is a call of this.
call_continuation(Steps) :-
    '$level'(Level),
    resume(Steps, Level).

% One step is put back at a time, so that the next shift captures all the others as one list.
resume(Steps, Level) :-
    '$is_level'(Level),
    (   Steps == []
    ->  true
    ;   Steps = [Step|Later]
    ->  (   Later == [] -> '$resume'(Step, Level) ; '$resume'(Step, Level), resume(Later, Level) )
    ;   throw(error(type_error(list, Steps), context(system:call_continuation/1, _)))
    ).
