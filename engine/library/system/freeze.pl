% freeze/2. A variable's attribute lists its delayed goals, newest first.

:- module('$freeze', [freeze/2]).

:- meta_predicate freeze(?, 0).

%!  freeze(?Variable, :Goal) is nondet.
%   Calls Goal as soon as Variable is bound.

freeze(Variable, Goal) :-
    (   var(Variable)
    ->  '$suspend_on'([Variable], '$freeze', [Goal])
    ;   call(Goal)
    ).

attr_unify_hook(Goals, Value) :-
    (   var(Value)
    ->  '$suspend_on'([Value], '$freeze', Goals)
    ;   call_oldest_first(Goals)
    ).

call_oldest_first([]).
call_oldest_first([Goal|Older]) :-
    call_oldest_first(Older),
    call(Goal).

attribute_goals(Variable) -->
    { get_attr(Variable, '$freeze', Goals) },
    oldest_first(Goals, Variable).

oldest_first([], _) --> [].
oldest_first([Goal|Older], Variable) -->
    oldest_first(Older, Variable),
    { strip_module(Goal, Module, Plain) },
    [freeze(Variable, Module:Plain)].
