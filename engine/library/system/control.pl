% The control predicates, and the goals that the machine itself calls.
%
% In a built-in, '$level'(L) notes how many choice points there are and '$cut'(L) removes those made since.
% '$is_level'(L) runs nothing. It marks a level that a clause only passes on, for continuations to renew.

:- module('$control',
          [ once/1, ignore/1, not/1, forall/2, repeat/0,
            findall/3, findall/4, between/3,
            setup_call_cleanup/3, call_cleanup/2, setup_call_catcher_cleanup/4, call_cleanup/3,
            catch_with_backtrace/3,
            call_with_time_limit/2, call_with_inference_limit/3,
            '$call_body'/3, '$wake'/1, '$wake_once'/1, '$clean_up'/2, '$warn_unknown'/1, '$member'/2, '$memberchk'/2,
            '$lengthen'/3
          ]).

:- meta_predicate
    once(0), ignore(0), not(0), forall(0, 0),
    findall(?, 0, -), findall(?, 0, -, ?),
    setup_call_cleanup(0, 0, 0), call_cleanup(0, 0), setup_call_catcher_cleanup(0, 0, ?, 0), call_cleanup(0, ?, 0),
    catch_with_backtrace(0, ?, 0),
    call_with_time_limit(+, 0), call_with_inference_limit(0, +, -).

%!  once(:Goal) is semidet.
%   Finds only the first solution of Goal.
once(Goal) :- call(Goal), !.

%!  ignore(:Goal) is det.
%   Finds the first solution of Goal, and succeeds even if there is none.
ignore(Goal) :- ( call(Goal) -> true ; true ).

%!  not(:Goal) is semidet.
%   Goal has no solution. This is an old name for \+.
not(Goal) :- \+ call(Goal).

%!  forall(:Condition, :Action) is semidet.
%   Action succeeds for every solution of Condition.
forall(Condition, Action) :-
    '$by_shape'(Condition, Search),
    '$by_shape'(Action, Test),
    \+ ( call(Search), \+ call(Test) ).

%!  repeat is multi.
%   Succeeds again each time that it is backtracked into.
repeat.
repeat :- repeat.

%!  findall(?Template, :Goal, -List) is det.
%   List holds a copy of Template for each solution of Goal, in order.
findall(Template, Goal, List) :-
    '$open_bag'(List),
    '$by_shape'(Goal, Search),
    (   call(Search), '$add_to_bag'(Template)
    ;   '$close_bag'(List, [])
    ).

%!  findall(?Template, :Goal, -List, ?Tail) is det.
%   Like findall/3, with Tail in place of the empty list at the end.
findall(Template, Goal, List, Tail) :-
    '$open_bag'(_),
    '$by_shape'(Goal, Search),
    (   call(Search), '$add_to_bag'(Template)
    ;   '$close_bag'(List, Tail)
    ).

%!  between(+Low, +High, ?N) is nondet.
%   N is an integer from Low to High, in rising order. High may be `inf`.
between(Low, High, N) :-
    (   integer(Low), integer(High), var(N)
    ->  (   Low > -1000000000000000000, High < 1000000000000000000 -> '$count_up'(Low, High, N) ; count_up(Low, High, N) )
    ;   expect_integer(Low),
        (   endless(High) -> true ; expect_integer(High) ),
        (   var(N)
        ->  count_up(Low, N)
        ;   expect_integer(N),
            Low =< N,
            (   endless(High) -> true ; N =< High )
        )
    ).

endless(High) :- ( High == inf -> true ; High == infinite ).

expect_integer(N) :-
    (   integer(N) -> true
    ;   var(N) -> throw(error(instantiation_error, context(system:between/3, _)))
    ;   throw(error(type_error(integer, N), context(system:between/3, _)))
    ).

count_up(Low, High, N) :- Low < High, N = Low.
count_up(Low, High, N) :- ( Low < High -> Next is Low + 1, count_up(Next, High, N) ; Low =:= High, N = High ).

count_up(Low, Low).
count_up(Low, N) :- Next is Low + 1, count_up(Next, N).

%!  setup_call_cleanup(:Setup, :Goal, :Cleanup) is nondet.
%   Runs Setup once and then Goal. Cleanup runs once when Goal is over: done, failed, cut, or left by an exception.
setup_call_cleanup(Setup, Goal, Cleanup) :-
    (   call(Setup) -> call_cleanup(Goal, Cleanup) ).

%!  call_cleanup(:Goal, :Cleanup) is nondet.
%   Like setup_call_cleanup/3, with nothing to set up.
call_cleanup(Goal, Cleanup) :-
    expect_handler(Cleanup),
    '$level'(Before),
    '$push_cleanup'(Cleanup),
    '$level'(Inside),
    call(Goal),
    (   '$deterministic'(Inside) -> '$cut'(Before) ; true ).

expect_handler(Cleanup) :-
    strip_module(Cleanup, _, Handler),
    (   var(Handler) -> throw(error(instantiation_error, context(system:setup_call_cleanup/3, _)))
    ;   callable(Handler) -> true
    ;   throw(error(type_error(callable, Handler), context(system:setup_call_cleanup/3, _)))
    ).

%!  setup_call_catcher_cleanup(:Setup, :Goal, ?Catcher, :Cleanup) is nondet.
%   Like setup_call_cleanup/3, but Cleanup runs only if Catcher unifies with how Goal ended: exit, fail, `!`,
%   exception(Ball), or external_exception(Ball) if that was thrown after Goal had succeeded.
setup_call_catcher_cleanup(Setup, Goal, Catcher, Cleanup) :-
    (   call(Setup) -> call_cleanup(Goal, Catcher, Cleanup) ).

%!  call_cleanup(:Goal, ?Catcher, :Cleanup) is nondet.
%   Like setup_call_catcher_cleanup/4, with nothing to set up.
call_cleanup(Goal, Catcher, Cleanup) :-
    expect_handler(Cleanup),
    Handler = told(running, Catcher, Cleanup),
    '$level'(Before),
    '$push_cleanup'(Handler),
    '$level'(Inside),
    call(Goal),
    (   '$deterministic'(Inside)
    ->  nb_setarg(1, Handler, done), '$cut'(Before)
    ;   ( nb_setarg(1, Handler, left) ; nb_setarg(1, Handler, running), fail )
    ).

%!  catch_with_backtrace(:Goal, ?Catcher, :Recovery) is nondet.
%   The same as catch/3.
catch_with_backtrace(Goal, Catcher, Recovery) :- catch(Goal, Catcher, Recovery).

%!  call_with_time_limit(+Seconds, :Goal) is semidet.
%   Like once/1, but throws time_limit_exceeded if Goal takes longer than Seconds.
call_with_time_limit(Seconds, Goal) :-
    Limit is Seconds,
    setup_call_cleanup('$time_alarm'(Limit, Mark), once(Goal), '$clear_alarms'(Mark)).

%!  call_with_inference_limit(:Goal, +Limit, -Result) is nondet.
%   Runs Goal for at most Limit inferences a solution. Result is `!` for the last solution, `true` for any other, and
%   inference_limit_exceeded if Goal was stopped.
call_with_inference_limit(Goal, Limit, Result) :-
    '$next_alarm'(Mark),
    catch(limited(Goal, Limit, Mark, Outcome), Ball, stopped(Ball, Mark, Outcome)),
    Result = Outcome.

% The alarm is set only inside the catch/3, so that its ball cannot get past that.
limited(Goal, Limit, Mark, Outcome) :-
    '$level'(Before),
    (   '$level'(Inside),
        '$inference_alarm'(Limit, Before),
        call(Goal),
        '$clear_alarms'(Mark),
        (   '$deterministic'(Inside)
        ->  '$cut'(Before),
            Outcome = !
        ;   ( Outcome = true ; '$inference_alarm'(Limit, Before), fail )
        )
    ;   '$clear_alarms'(Mark),
        fail
    ).

stopped(Ball, Mark, inference_limit_exceeded) :-
    (   Ball == inference_limit_exceeded(Mark) -> true ; '$rethrow'(Ball) ).

%   '$call_body'(+Body, +Module, +Level)
%   Runs a clause body that has not been compiled. Its cuts go back to Level.
'$call_body'((A, B), Module, Level) :- !,
    '$is_level'(Level),
    '$call_body'(A, Module, Level),
    '$call_body'(B, Module, Level).
'$call_body'((Either ; Or), Module, Level) :- !,
    call_either(Either, Or, Module, Level).
'$call_body'('|'(Either, Or), Module, Level) :- !,
    call_either(Either, Or, Module, Level).
'$call_body'((If -> Then), Module, Level) :- !,
    '$is_level'(Level),
    (   call(Module:If) -> '$call_body'(Then, Module, Level) ).
'$call_body'((If *-> Then), Module, Level) :- !,
    '$is_level'(Level),
    call(Module:If),
    '$call_body'(Then, Module, Level).
'$call_body'(\+ Goal, Module, _) :- !,
    \+ call(Module:Goal).
'$call_body'(!, _, Level) :- !,
    '$cut'(Level).
'$call_body'(true, _, _) :- !.
'$call_body'(Module:Goal, _, Level) :- atom(Module), nonvar(Goal), !,
    '$call_body'(Goal, Module, Level).
'$call_body'(Goal, Module, _) :-
    call(Module:Goal).

call_either((If -> Then), Else, Module, Level) :- !,
    '$is_level'(Level),
    (   call(Module:If) -> '$call_body'(Then, Module, Level) ; '$call_body'(Else, Module, Level) ).
call_either((If *-> Then), Else, Module, Level) :- !,
    '$is_level'(Level),
    (   call(Module:If) *-> '$call_body'(Then, Module, Level) ; '$call_body'(Else, Module, Level) ).
call_either(Either, Or, Module, Level) :-
    (   '$call_body'(Either, Module, Level) ; '$call_body'(Or, Module, Level) ).

%   '$wake'(+Jobs)
%   Does what is pending: the hooks of variables that were bound, cleanup handlers that a cut set off, inlined
%   built-ins that have several solutions, and tests with \= that depend on hooks.
'$wake'([]).
'$wake'([Job|Jobs]) :- wake(Job), '$wake'(Jobs).

'$wake_once'(Jobs) :- '$wake'(Jobs), !.

wake(Attributes = Value) :- call_hooks(Attributes, Value).
wake(Module:Goal) :- call(Module:Goal).
wake(call(Handler)) :- clean_up(Handler, !).
wake(differ(A, B, Verdict)) :- ( \+ A = B -> Verdict = true ; Verdict = false ).

call_hooks([], _).
call_hooks(att(Module, Attribute, Rest), Value) :-
    call(Module:attr_unify_hook, Attribute, Value),
    call_hooks(Rest, Value).

%   '$clean_up'(:Handler, +Next)
%   Runs a cleanup handler on the way out of a goal, which Next continues: fail, abort or throw(Ball).
'$clean_up'(Handler, fail) :- clean_up(Handler, fail), fail.
'$clean_up'(Handler, abort) :- catch(clean_up(Handler, exception('$aborted')), _, true), abort.
'$clean_up'(Handler, throw(Ball)) :- catch(clean_up(Handler, exception(Ball)), _, true), '$rethrow'(Ball).

clean_up(Module:Goal, _) :- ( call(Module:Goal) -> true ; true ).
clean_up(told(State, Catcher, Cleanup), Event) :-
    (   State == done -> Reason = exit
    ;   State == left, Event = exception(Ball) -> Reason = external_exception(Ball)
    ;   Reason = Event
    ),
    ( Catcher = Reason, call(Cleanup) -> true ; true ).

'$warn_unknown'(Indicator) :-
    print_message(warning, error(existence_error(procedure, Indicator), Indicator)),
    fail.

%   '$lengthen'(-Tail, +Known, -Length)
%   The solutions of length/2 for a partial list, each of which costs no more than the one before.
'$lengthen'([], Length, Length).
'$lengthen'([_|Tail], Known, Length) :- More is Known + 1, '$lengthen'(Tail, More, Length).

%   '$member'(?Element, +List)
%   member/2 for built-ins, which must not count its steps.
'$member'(Element, [First|Rest]) :- member_of(Rest, First, Element).

member_of(_, Element, Element).
member_of([Next|Rest], _, Element) :- member_of(Rest, Next, Element).

%   '$memberchk'(?Element, +List)
%   The rest of a memberchk/2 that has met an attributed variable.
'$memberchk'(Element, [First|Rest]) :- ( Element = First -> true ; memberchk(Element, Rest) ).
