% Rewriting terms as they are loaded: by the program's hooks, and for its own arithmetic functions.

:- module('$expansion', [arithmetic_function/1, '$expand_term'/3, '$expand_goal'/3, '$expansions'/4]).

:- meta_predicate arithmetic_function(:).

:- dynamic function/3.              % function(Name, Arity, Module)

'$expand_term'(Module, Term, Expanded) :-
    '$expansions'(Module, Term, dcg_translate_rule, Terms),
    (   Terms = [Only] -> Expanded = Only ; Expanded = Terms ).

%   '$expansions'(+Module, +Term, +Grammar, -Terms)
%   Each module's term_expansion/2 rewrites once what the one before has made. Grammar translates grammar rules.
'$expansions'(Module, Term, Grammar, Terms) :-
    '$hook_owners'(Module, term_expansion, Owners),
    rewrite_in_turn(Owners, [Term], Rewritten),
    expand_each(Rewritten, Module, Grammar, Terms).

rewrite_in_turn([], Terms, Terms).
rewrite_in_turn([Owner|Owners], Terms, Rewritten) :-
    rewrite_each(Terms, Owner, Next),
    rewrite_in_turn(Owners, Next, Rewritten).

rewrite_each([], _, []).
rewrite_each([Term|Terms], Owner, Rewritten) :-
    (   nonvar(Term), hook(Owner, term_expansion, Term, New)
    ->  flat(New, Rewritten, Rest)
    ;   Rewritten = [Term|Rest]
    ),
    rewrite_each(Terms, Owner, Rest).

flat(Term, List, Rest) :-
    (   is_list(Term) -> flat_each(Term, List, Rest) ; List = [Term|Rest] ).

flat_each([], Rest, Rest).
flat_each([First|Others], List, Rest) :- flat(First, List, Middle), flat_each(Others, Middle, Rest).

% The hooks with four arguments are also given the term's place in the text, which they must take as unknown.
hook(Owner, Name, Old, New) :-
    (   Goal =.. [Name, Old, _, New, _] ; Goal =.. [Name, Old, New] ),
    '$has_hook'(Owner:Goal),
    call(Owner:Goal),
    !.

expand_each([], _, _, []).
expand_each([Term|Terms], Module, Grammar, [Expanded|Rest]) :-
    (   call(Grammar, Term, Clause) -> true ; Clause = Term ),
    (   nonvar(Clause), goals_in(Clause, Old, Expanded, New)
    ->  expand_goals(Old, Module, New)
    ;   Expanded = Clause
    ),
    expand_each(Terms, Module, Grammar, Rest).

%   goals_in(+Clause, -Goals, -Like, -Places)
goals_in((Head :- Body), [Body], (Head :- New), [New]).
goals_in((:- Body), [Body], (:- New), [New]).
goals_in((Left => Body), [Guard, Body], ((Head, Test) => New), [Test, New]) :- nonvar(Left), Left = (Head, Guard), !.
goals_in((Head => Body), [Body], (Head => New), [New]).

expand_goals([], _, []).
expand_goals([Goal|Goals], Module, [New|News]) :-
    '$expand_goal'(Module, Goal, New),
    expand_goals(Goals, Module, News).

'$expand_goal'(Module, Goal, Expanded) :-
    expand(Goal, Module, [], Made),
    Expanded = Made.

% Outer has the goals whose expansion this is part of, which are not rewritten again.
expand(Goal, Module, Outer, Expanded) :-
    (   \+ callable(Goal)
    ->  Expanded = Goal
    ;   \+ ( '$member'(Seen, Outer), Seen =@= Goal ),
        '$hook_owners'(Module, goal_expansion, Owners),
        '$member'(Owner, Owners),
        hook(Owner, goal_expansion, Goal, Rewritten)
    ->  expand(Rewritten, Module, [Goal|Outer], Expanded)
    ;   expand_inside(Goal, Module, Outer, Expanded)
    ->  true
    ;   Expanded = Goal
    ).

expand_inside(Other:Goal, _, Outer, Other:New) :-
    !,
    atom(Other),
    expand(Goal, Other, Outer, New).
expand_inside((Either ; Or), Module, Outer, (Left ; Right)) :-
    !,
    expand(Either, Module, Outer, New),
    expand(Or, Module, Outer, Right),
    % A goal that has become an if-then must not take the other branch for its else.
    (   is_if_then(New), \+ is_if_then(Either) -> Left = (New, true) ; Left = New ).
expand_inside(Goal, _, _, Expanded) :-
    evaluates(Goal, Plain, Old, New),
    !,
    lift_functions(Old, New, Expanded, Plain).
expand_inside(Goal, Module, Outer, Expanded) :-
    goal_arguments(Goal, Module, Kinds),
    Goal =.. [Name|Arguments],
    expand_arguments(Kinds, Arguments, Module, Outer, NewArguments),
    Expanded =.. [Name|NewArguments].

is_if_then(Goal) :-
    nonvar(Goal),
    (   Goal = _:Inner -> is_if_then(Inner) ; Goal = (_ -> _) -> true ; Goal = (_ *-> _) ).

goal_arguments(Goal, Module, Kinds) :-
    (   functor(Goal, Name, 2), '$member'(Name, [(','), (->), (*->)]) -> Kinds = [0, 0]
    ;   Goal = (\+ _) -> Kinds = [0]
    ;   '$meta_arguments'(Module:Goal, Kinds), Kinds \== []
    ).

expand_arguments([], Arguments, _, _, Arguments).
expand_arguments([Kind|Kinds], [Argument|Arguments], Module, Outer, [New|News]) :-
    (   expand_argument(Kind, Argument, Module, Outer, Expanded) -> New = Expanded ; New = Argument ),
    expand_arguments(Kinds, Arguments, Module, Outer, News).

expand_argument(0, Goal, Module, Outer, New) :-
    expand(Goal, Module, Outer, New).
expand_argument(^, Goal, Module, Outer, New) :-
    (   nonvar(Goal), Goal = Free^Inner
    ->  New = Free^Expanded,
        expand_argument(^, Inner, Module, Outer, Expanded)
    ;   expand(Goal, Module, Outer, New)
    ).
expand_argument(Count, Closure, Module, Outer, New) :-
    integer(Count),
    Count > 0,
    callable(Closure),
    Closure \= _:_,
    length(Extra, Count),
    extended(Closure, Extra, Goal),
    expand(Goal, Module, Outer, Expanded),
    Expanded \== Goal,
    term_variables(Extra, Variables),
    Variables == Extra,
    closure_for(Expanded, Extra, Closure, Module, New).

extended(Closure, Extra, Goal) :-
    Closure =.. Given,
    '$append'(Given, Extra, All),
    Goal =.. All.

% A goal that does not just end in the extra arguments becomes the body of a predicate of its own.
closure_for(Goal, Extra, _, _, Closure) :-
    compound(Goal),
    Goal =.. All,
    '$append'([Name|Given], Last, All),
    Last == Extra,
    \+ '$member'(Name, [(','), (;), (->), (*->), (:)]),
    term_variables(Given, Variables),
    \+ ( '$member'(Variable, Variables), '$member'(Argument, Extra), Variable == Argument ),
    !,
    Closure =.. [Name|Given].
closure_for(Goal, Extra, Original, Module, Closure) :-
    flag('$expanded_closures', Number, Number + 1),
    atom_concat('$expanded_closure_', Number, Name),
    term_variables(Original, Shared),
    Closure =.. [Name|Shared],
    extended(Closure, Extra, Head),
    assertz(Module:(Head :- Goal)).

%!  arithmetic_function(:Indicator) is det.
%   Lets the clauses that follow use Name/Arity in arithmetic. The predicate with one more argument gives its value.
arithmetic_function(Qualified) :-
    strip_module(Qualified, Module, Indicator),
    (   Indicator = Name/Arity, atom(Name), integer(Arity)
    ->  retractall(function(Name, Arity, _)),
        assertz(function(Name, Arity, Module)),
        '$expand_always'(Module)
    ;   throw(error(type_error(predicate_indicator, Indicator), context(system:arithmetic_function/1, _)))
    ).

evaluates(Result is Old, Result is New, [Old], [New]) :- function(_, _, _), !.
evaluates(Goal, Plain, [A, B], [C, D]) :-
    function(_, _, _),
    Goal =.. [Name, A, B],
    '$member'(Name, [<, >, =<, >=, =:=, =\=]),
    Plain =.. [Name, C, D].

% Goal finds the values of the program's own functions in some expressions, and then runs Last.
lift_functions([], [], Last, Last).
lift_functions([Old|Olds], [New|News], Goal, Last) :-
    (   callable(Old)
    ->  Old =.. [Name|Arguments],
        functor(Old, _, Arity),
        (   function(Name, Arity, Module)
        ->  lift_functions(Arguments, Lifted, Goal, Evaluation),
            values(Lifted, Values, New, Evaluation, (Call, Rest)),
            Plain =.. [Name|Values],
            (   Module == user -> Call = Plain ; Call = Module:Plain )
        ;   lift_functions(Arguments, Lifted, Goal, Rest),
            New =.. [Name|Lifted]
        )
    ;   New = Old, Goal = Rest
    ),
    lift_functions(Olds, News, Rest, Last).

values([], [Result], Result, Last, Last).
values([Expression|Expressions], [Value|Values], Result, (Value is Expression, Rest), Last) :-
    values(Expressions, Values, Result, Rest, Last).
