% The part of the loader that runs goals: directives, conditions and hooks. The rest is in src/load.

:- module('$loading',
          [ '$load'/3, '$load_matching'/3, '$resume_loads'/1, '$include'/1, '$open_inner_module'/3, '$run_main'/0,
            '$append'/3
          ]).

:- dynamic last_hook/2.             % last_hook(Module, Name)

%   '$load'(+Specs, +Module, +Options)
%   Loads each source as load_files/2 would in Module, and imports from it.
'$load'([], _, _).
'$load'([Qualified|Specs], Context, Options) :-
    strip_module(Context:Qualified, Module, Spec),
    unaliased(Spec, Plain),
    setup_call_cleanup('$open_source'(Plain, Module, Options, Source, Depth), take_steps(Depth), close_source(Depth)),
    '$import'(Module:Source, Options),
    '$load'(Specs, Context, Options).

'$load_matching'(Patterns, Module, Options) :-
    findall(Spec, ( '$member'(Pattern, Patterns), '$matching_name'(Pattern, Spec) ), Specs),
    '$load'(Specs, Module, Options).

%   '$resume_loads'(+Loads)
%   Finishes loads that were stopped, innermost first. Each is load(Depth, Module:Source).
'$resume_loads'([]).
'$resume_loads'([load(Depth, Source)|Loads]) :-
    call_cleanup(take_steps(Depth), close_source(Depth)),
    '$import'(Source, []),
    '$resume_loads'(Loads).

unaliased(Spec, Plain) :-
    (   '$is_aliased'(Spec), '$aliased_source'(Spec, Path) -> Plain = Path ; Plain = Spec ).

'$include'(Spec) :-
    unaliased(Spec, Plain),
    '$include_source'(Plain).

close_source(Depth) :-
    '$close_source'(Depth),
    offer_messages(_).

% The program's hooks hear of the loader's messages between its steps. Ball is what the step raised, if anything.
offer_messages(Ball) :-
    (   '$holds_messages' -> '$offer_held'(Ball) ; true ).

take_steps(Depth) :-
    repeat,
    '$next_step'(Depth, Step),
    (   Step == done -> ! ; guarded(Step), fail ).

guarded(Step) :-
    offer_messages(_),
    (   catch(step(Step), Ball, raised(Ball)) -> true ; '$step_failed' ).

% The alarm of call_with_inference_limit/3 belongs to whoever set it.
raised(Ball) :-
    (   subsumes_term(inference_limit_exceeded(_), Ball) -> '$rethrow'(Ball)
    ;   '$step_raised'(Ball),
        offer_messages(Ball)
    ).

step(more).
step(run(Goal)) :- call(Goal).
step(test(Goal)) :- ( call(Goal) -> '$take_branch' ; true ).
step(test_expanded(Module:Goal)) :-
    '$expand_goal'(Module, Goal, Expanded),
    step(test(Module:Expanded)).
step(expand(Module:Term, Names)) :-
    b_setval('$loading', Term-Names),
    '$expansions'(Module, Term, '$grammar_clause', Terms),
    forall('$member'(Expanded, Terms), accept(Module, Expanded, Names)).

accept(Module, Term, Names) :-
    (   last_hook(Module, Hook), call(Hook, Term, New) -> Clause = New ; Clause = Term ),
    '$accept'(Clause, Names, Step),
    guarded(Step).

%   '$open_inner_module'(+Module, +Hook, -Outer)
%   Sends the terms that follow to Module, which sees what Outer, the one that was being read, sees. Hook, which the
%   library exports, rewrites each after the program's own hooks, and even while the file is only being checked.
%   '$set_source_module'/2 goes back.
'$open_inner_module'(Module, Hook, Outer) :-
    '$set_source_module'(Outer, Module),
    '$nest_module'(Module, Outer),
    '$expand_always'(Module),
    retractall(last_hook(Module, _)),
    assertz(last_hook(Module, Hook)).

%   '$run_main'
%   Runs the goal of initialization(Goal, main), if there is one, and halts. The goal main may be main/1, given argv.
'$run_main' :-
    (   '$main_goal'(Main)
    ->  strip_module(Main, Module, Goal),
        (   catch(run_main(Goal, Module), Ball, ( report_raised(Ball), halt(2) ))
        ->  halt
        ;   print_message(error, format("the main goal `~q` failed", [Goal])),
            halt(1)
        )
    ;   true
    ).

report_raised(Ball) :-
    '$report_raised'(Ball),
    offer_messages(Ball).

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
