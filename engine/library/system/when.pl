% when/2. A waiting goal is a term when(Done, Condition, Goal), listed in the attribute of every variable of Condition,
% newest first. Binding Done retires it from all those lists at once.

:- module('$when', [when/2]).

:- meta_predicate when(+, 0).

%!  when(+Condition, :Goal) is nondet.
%   Calls Goal as soon as Condition holds: nonvar(X), ground(X), ?=(X, Y), or these joined by `,` and `;`.

when(Condition, Goal) :-
    (   \+ is_condition(Condition)
    ->  throw(error(domain_error(when_condition, Condition), context(system:when/2, _)))
    ;   holds(Condition)
    ->  call(Goal)
    ;   term_variables(Condition, Variables),
        '$suspend_on'(Variables, '$when', [when(_, Condition, Goal)])
    ).

is_condition(Condition) :-
    var(Condition),
    throw(error(instantiation_error, context(system:when/2, _))).
is_condition(nonvar(_)).
is_condition(ground(_)).
is_condition(?=(_, _)).
is_condition((A, B)) :- is_condition(A), is_condition(B).
is_condition((A ; B)) :- is_condition(A), is_condition(B).

holds(nonvar(X)) :- nonvar(X).
holds(ground(X)) :- ground(X).
holds(?=(X, Y)) :- ?=(X, Y).
holds((A, B)) :- holds(A), holds(B).
holds((A ; B)) :- ( holds(A) -> true ; holds(B) ).

attr_unify_hook([], _).
attr_unify_hook([Waiting|Older], Value) :-
    attr_unify_hook(Older, Value),
    Waiting = when(Done, Condition, Goal),
    (   nonvar(Done)
    ->  true
    ;   holds(Condition)
    ->  Done = true,
        call(Goal)
    ;   term_variables(Value, Variables),
        '$suspend_on'(Variables, '$when', [Waiting])
    ).

attribute_goals(Variable) -->
    { get_attr(Variable, '$when', Waiting) },
    oldest_first(Waiting).

% copy_term/3 undoes the binding of Done, which here keeps a goal from being shown once for each variable.
oldest_first([]) --> [].
oldest_first([when(Done, Condition, Goal)|Older]) -->
    oldest_first(Older),
    (   { var(Done) }
    ->  { Done = true, strip_module(Goal, Module, Plain) },
        [when(Condition, Module:Plain)]
    ;   []
    ).
