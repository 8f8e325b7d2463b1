% The part of the loader that runs goals: directives, conditions and expansion. The rest is in src/load.

:- module('$loading',
          [ expand_term/2, expand_goal/2, arithmetic_function/1, '$load'/3, '$run_main'/0, '$append'/3
          ]).

:- meta_predicate expand_term(:, -), expand_goal(:, -), arithmetic_function(:).

:- dynamic function/3.              % function(Name, Arity, Module)

%   '$load'(+Specs, +Module, +How)
%   Loads each source as the predicate named by How would, and imports from it.
'$load'([], _, _).
'$load'([Spec|Specs], Module, How) :-
    setup_call_cleanup('$open_source'(Spec, Module, How, Source, Depth), take_steps(Depth), '$close_source'(Depth)),
    ( How =.. [_, Imports] -> true ; Imports = all ),
    ( functor(How, reexport, _) -> Reexport = true ; Reexport = false ),
    '$import'(Source, Imports, Reexport),
    '$load'(Specs, Module, How).

take_steps(Depth) :-
    repeat,
    '$next_step'(Depth, Step),
    (   Step == done -> ! ; guarded(Step), fail ).

guarded(Step) :-
    (   catch(step(Step), Ball, raised(Ball)) -> true ; '$step_failed' ).

% The alarm of call_with_inference_limit/3 belongs to whoever set it.
raised(Ball) :-
    (   subsumes_term(inference_limit_exceeded(_), Ball) -> '$rethrow'(Ball) ; '$step_raised'(Ball) ).

step(more).
step(run(Goal)) :- call(Goal).
step(test(Goal)) :- ( call(Goal) -> '$take_branch' ; true ).
step(expand(Module:Term, Names)) :-
    expansions(Module, Term, '$grammar_clause', Terms),
    forall('$member'(Expanded, Terms), accept(Module, Expanded, Names)).

accept(Module, Term, Names) :-
    (   sub_atom(Module, 0, _, _, plunit_), '$expand_test'(Term, Test) -> Clause = Test ; Clause = Term ),
    '$accept'(Clause, Names, Step),
    guarded(Step).

%!  expand_term(+Term, -Expanded) is det.
%   Rewrites Term as loading would: by term_expansion/2, then as a grammar rule, then by goal_expansion/2.
expand_term(Qualified, Expanded) :-
    strip_module(Qualified, Module, Term),
    expansions(Module, Term, dcg_translate_rule, Terms),
    (   Terms = [Only] -> Expanded = Only ; Expanded = Terms ).

expansions(Module, Term, Grammar, Terms) :-
    (   nonvar(Term), hook(Module, term_expansion(Term, Rewritten))
    ->  (   is_list(Rewritten) -> List = Rewritten ; List = [Rewritten] )
    ;   List = [Term]
    ),
    expand_each(List, Module, Grammar, Terms).

expand_each([], _, _, []).
expand_each([Term|Terms], Module, Grammar, [Expanded|Rest]) :-
    (   call(Grammar, Term, Clause) -> true ; Clause = Term ),
    (   var(Clause) -> Expanded = Clause
    ;   Clause = (Head :- Body) -> Expanded = (Head :- Goal), expand_body(Body, Module, [], Goal)
    ;   Clause = (:- Body) -> Expanded = (:- Goal), expand_body(Body, Module, [], Goal)
    ;   Expanded = Clause
    ),
    expand_each(Terms, Module, Grammar, Rest).

hook(Module, Goal) :-
    \+ '$is_checking',
    (   Owner = Module ; Module \== user, Owner = user ),
    current_predicate(_, Owner:Goal),
    call(Owner:Goal),
    !.

%!  expand_goal(+Goal, -Expanded) is det.
%   Rewrites Goal and the goals inside it by goal_expansion/2, until none changes.
expand_goal(Qualified, Expanded) :-
    strip_module(Qualified, Module, Goal),
    expand_body(Goal, Module, [], Expanded).

% A goal is not rewritten again inside its own expansion.
expand_body(Goal, Module, Outer, Expanded) :-
    (   \+ callable(Goal)
    ->  Expanded = Goal
    ;   \+ ( '$member'(Seen, Outer), Seen =@= Goal ),
        hook(Module, goal_expansion(Goal, Rewritten))
    ->  expand_body(Rewritten, Module, [Goal|Outer], Expanded)
    ;   goal_arguments(Goal, Module, Kinds)
    ->  Goal =.. [Name|Arguments],
        expand_arguments(Kinds, Arguments, Module, Outer, NewArguments),
        Expanded =.. [Name|NewArguments]
    ;   evaluates(Goal, Plain, Old, New),
        lift_functions(Old, New, Expanded, Plain)
    ->  true
    ;   Expanded = Goal
    ).

goal_arguments(Goal, Module, Kinds) :-
    (   functor(Goal, Name, 2), '$member'(Name, [(','), (;), (->), (*->)]) -> Kinds = [0, 0]
    ;   ( Goal = (\+ _) ; Goal = call(_) ) -> Kinds = [0]
    ;   Goal = catch(_, _, _) -> Kinds = [0, ?, 0]
    ;   Goal \= _:_, predicate_property(Module:Goal, meta_predicate(Head)) -> Head =.. [_|Kinds]
    ).

expand_arguments([], [], _, _, []).
expand_arguments([Kind|Kinds], [Argument|Arguments], Module, Outer, [New|News]) :-
    (   Kind == 0 -> expand_body(Argument, Module, Outer, New) ; New = Argument ),
    expand_arguments(Kinds, Arguments, Module, Outer, News).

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

%   '$run_main'
%   Runs the goal of initialization(Goal, main), if there is one, and halts. The goal main may be main/1, given argv.
'$run_main' :-
    (   '$main_goal'(Main)
    ->  strip_module(Main, Module, Goal),
        (   catch(run_main(Goal, Module), Ball, ( '$report_raised'(Ball), halt(2) ))
        ->  halt
        ;   print_message(error, format("the main goal `~q` failed", [Goal])),
            halt(1)
        )
    ;   true
    ).

run_main(Goal, Module) :-
    (   Goal == main, \+ current_predicate(Module:main/0), current_predicate(Module:main/1)
    ->  current_prolog_flag(argv, Arguments),
        call(Module:main, Arguments)
    ;   call(Module:Goal)
    ).

%   '$append'(?Front, ?Back, ?Both)
%   Reads a grammar rule's list of terminals, when its end is not known until the rule runs.
'$append'([], Back, Back).
'$append'([Element|Front], Back, [Element|Both]) :- '$append'(Front, Back, Both).
