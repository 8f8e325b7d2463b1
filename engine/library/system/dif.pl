% dif/2. A constraint that cannot be decided yet is a term dif(Done, X, Y), listed in the attribute of every variable
% in the parts of X and Y that differ, newest first. Binding Done retires it from all those lists at once.

:- module('$dif', [dif/2]).

%!  dif(@X, @Y) is semidet.
%   X and Y are different terms. If that cannot be told yet, it succeeds, and fails any later unification that makes
%   them identical.

dif(X, Y) :-
    (   ?=(X, Y)
    ->  X \== Y
    ;   unifiable(X, Y, Unifier),
        term_variables(Unifier, Variables),
        (   nonvar(X),
            var(Y)
        ->  '$suspend_on'(Variables, '$dif', [dif(_, Y, X)])
        ;   '$suspend_on'(Variables, '$dif', [dif(_, X, Y)])
        )
    ).

attr_unify_hook(Constraints, Value) :-
    undecided(Constraints, Waiting),
    (   Waiting == []
    ->  true
    ;   term_variables(Value, Variables),
        '$suspend_on'(Variables, '$dif', Waiting)
    ).

undecided([], []).
undecided([Constraint|Constraints], Waiting) :-
    Constraint = dif(Done, X, Y),
    (   nonvar(Done)
    ->  Waiting = Rest
    ;   ?=(X, Y)
    ->  X \== Y,
        Done = true,
        term_variables(X-Y, Variables),
        release(Variables),
        Waiting = Rest
    ;   Waiting = [Constraint|Rest]
    ),
    undecided(Constraints, Rest).

% A variable whose constraints have all been decided is a plain one again.
release([]).
release([Variable|Variables]) :-
    (   get_attr(Variable, '$dif', Constraints)
    ->  drop_decided(Constraints, Left),
        ( Left == [] -> del_attr(Variable, '$dif') ; put_attr(Variable, '$dif', Left) )
    ;   true
    ),
    release(Variables).

drop_decided(Constraints, Left) :-
    ( Constraints = [dif(Done, _, _)|Older], nonvar(Done) -> drop_decided(Older, Left) ; Left = Constraints ).

attribute_goals(Variable) -->
    { get_attr(Variable, '$dif', Constraints) },
    oldest_first(Constraints).

% copy_term/3 undoes the binding of Done, which here keeps a constraint from being shown once for each variable.
oldest_first([]) --> [].
oldest_first([dif(Done, X, Y)|Older]) -->
    oldest_first(Older),
    (   { var(Done), simplest(X, Y, Goal) }
    ->  { Done = true },
        [Goal]
    ;   []
    ).

% Only the parts of the two terms that are still in doubt are shown.
simplest(X, Y, dif(Left, Right)) :-
    (   ( var(X) ; var(Y) )
    ->  Left = X,
        Right = Y
    ;   unifiable(X, Y, Unifier),
        (   Unifier = [Left = Right]
        ->  true
        ;   sides(Unifier, [], Lefts, [], Rights),
            Left =.. [f|Lefts],
            Right =.. [f|Rights]
        )
    ).

sides([], Lefts, Lefts, Rights, Rights).
sides([Left = Right|Unifier], Lefts0, Lefts, Rights0, Rights) :-
    sides(Unifier, [Left|Lefts0], Lefts, [Right|Rights0], Rights).
