% The stepper: an interpreter of stored clauses that reports what it does. Its primitives are in src/explain.
%
% While a program is being watched, the machine hands each of its goals to '$step'/1. A Scope says which clause a goal
% belongs to, and Rest lists the goals that are waiting after it. Ports that backtracking passes are reported from
% bookmarks: choice points that do not count as alternatives, so a watched goal is as deterministic as any other.

:- module('$stepper',
          [ '$step'/1, '$step_clause'/3, '$step_clauses'/2, '$step_body'/4, '$unwatched'/1,
            '$report_portrayed'/3, '$report_failure'/1, '$report_redo'/2, '$step_at_depth'/2, '$switch_back'/1
          ]).

:- meta_predicate '$unwatched'(0).

'$step'(Module:Goal) :-
    '$take_over'(Module, Goal, Place, Scope),
    '$step_body'(Goal, Module, Scope, []),
    '$control'(solved(Goal), Scope, []),
    '$hand_back'(Place).

%   '$step_clause'(+Goal, +Instance, +Cut)
%   Runs a clause that mentions trace/0, and so is not compiled.
'$step_clause'(Goal, Instance, Cut) :-
    '$adopt'(Goal, Instance, Place, Call),
    '$enter'(Call, Instance, Cut, Body, Module, Scope, Rest),
    solve(Body, Module, Cut, Scope, Rest),
    '$hand_back'(Place).

%   '$step_body'(+Body, +Module, +Scope, +Rest)
%   Runs a body whose cuts are its own.
'$step_body'(Body, Module, Scope, Rest) :-
    '$level'(Cut),
    solve(Body, Module, Cut, Scope, Rest).

solve(Goal, Module, Cut, Scope, Rest) :-
    '$prepare'(Goal, Module, Scope, Rest, Plan),
    follow(Plan, Module, Cut, Scope, Rest).

follow(control(Goal), Module, Cut, Scope, Rest) :- control(Goal, Module, Cut, Scope, Rest).
follow(qualified(Module, Goal), _, Cut, Scope, Rest) :- solve(Goal, Module, Cut, Scope, Rest).
follow(called(Module, Body, Scope), _, _, _, Rest) :- '$step_body'(Body, Module, Scope, Rest).
follow(native(Goal), Module, _, _, _) :- call(Module:Goal).
follow(let_go(Body), Module, Cut, _, _) :- '$call_body'(Body, Module, Cut).
follow(twin(Goal), _, _, _, _) :- catch(switched(false, true, Goal), Ball, ( '$stepping'(true), '$rethrow'(Ball) )).
follow(quiet(Task), _, _, _, _) :- run(Task).
follow(watched(Task, Call), _, _, _, _) :- watch(Task, Call).

control(true, _, _, _, _).
control((First, Second), Module, Cut, Scope, Rest) :-
    '$is_level'(Cut),
    solve(First, Module, Cut, Scope, [Second|Rest]),
    solve(Second, Module, Cut, Scope, Rest).
control(!, _, Cut, Scope, Rest) :-
    '$control'(cut(Cut), Scope, Rest),
    '$cut'(Cut).
control((Either ; Or), Module, Cut, Scope, Rest) :-
    '$control'(choose((Either ; Or)), Scope, Rest),
    '$level'(Level),
    choose(Either, Or, Level, Module, Cut, Scope, Rest).
control('|'(Either, Or), Module, Cut, Scope, Rest) :-
    control((Either ; Or), Module, Cut, Scope, Rest).
control((If -> Then), Module, Cut, Scope, Rest) :-
    '$is_level'(Cut),
    '$level'(Level),
    (   commit(If, Then, Level, Module, Scope, Rest) -> solve(Then, Module, Cut, Scope, Rest) ).
control((If *-> Then), Module, Cut, Scope, Rest) :-
    '$is_level'(Cut),
    '$step_body'(If, Module, Scope, [Then|Rest]),
    solve(Then, Module, Cut, Scope, Rest).
control(\+ Goal, Module, _, Scope, Rest) :-
    '$control'(choose(\+ Goal), Scope, Rest),
    '$level'(Level),
    (   '$step_body'(call(Goal), Module, Scope, ['$negated'|Rest]),
        '$control'(proved(Goal, Level), Scope, Rest)
    ->  fail
    ;   '$control'(otherwise(\+ Goal), Scope, Rest),
        next_branch(Scope)
    ).

choose(Either, Or, Level, Module, Cut, Scope, Rest) :-
    '$is_level'(Cut),
    (   var(Either)
    ->  call(Module:Either)
    ;   Either = (If -> Then)
    ->  (   commit(If, Then, Level, Module, Scope, Rest)
        ->  solve(Then, Module, Cut, Scope, Rest)
        ;   solve_else(If, Or, Module, Cut, Scope, Rest)
        )
    ;   Either = (If *-> Then)
    ->  (   '$step_body'(If, Module, Scope, [Then|Rest])
        *-> '$control'(soft_commit(Level), Scope, Rest),
            solve(Then, Module, Cut, Scope, Rest)
        ;   solve_else(If, Or, Module, Cut, Scope, Rest)
        )
    ;   (   ( '$owner'(Scope, Call) -> '$bookmark'('$report_redo'(branch, Call)) ; true ),
            solve(Either, Module, Cut, Scope, Rest)
        ;   '$control'(otherwise(true), Scope, Rest),
            solve(Or, Module, Cut, Scope, Rest)
        )
    ).

commit(If, Then, Level, Module, Scope, Rest) :-
    '$step_body'(If, Module, Scope, ['$then'(Then)|Rest]),
    '$control'(commit(Level), Scope, Rest).

solve_else(If, Else, Module, Cut, Scope, Rest) :-
    '$control'(otherwise(\+ If), Scope, Rest),
    next_branch(Scope),
    solve(Else, Module, Cut, Scope, Rest).

next_branch(Scope) :-
    (   '$owner'(Scope, Call) -> '$report'(branch, Call) ; true ).

run(builtin(Goal)) :-
    '$call_directly'(Goal).
run(tabled(Call)) :-
    '$step_table'(Call).
run(clauses(Goal, Call)) :-
    '$step_clauses'(Goal, Call).

'$step_clauses'(Goal, Call) :-
    '$level'(Cut),
    '$candidate'(Goal, Instance, Call),
    '$enter'(Call, Instance, Cut, Body, Module, Scope, Rest),
    solve(Body, Module, Cut, Scope, Rest).

% A goal that leaves nothing to go back to, not even a later clause, has no more ports after its exit.
watch(Task, Call) :-
    '$level'(Before),
    '$bookmark'('$report_failure'(Call)),
    '$report'(call, Call),
    catch(run(Task), Ball, ( '$report'(exception(Ball), Call), '$rethrow'(Ball) )),
    '$report'(exit, Call),
    '$level'(After),
    (   After =:= Before + 1 -> '$cut'(Before) ; '$mark_redo'(Call, Before) ).

% If the goal is to be retried, this succeeds in its bookmark's place, and so goes on to the Call port.
'$report_failure'(Call) :-
    (   '$retrying'(Call) -> true ; '$report'(fail, Call), '$retrying'(Call) ),
    '$bookmark'('$report_failure'(Call)).

'$report_redo'(Port, Call) :-
    '$report'(Port, Call),
    fail.

'$report_portrayed'(Port, Call, Terms) :-
    '$unwatched'('$portraits'(Terms, Portraits)),
    '$port'(Port, Call, Portraits).

%   '$step_at_depth'(+Goal, +Depth)
%   Runs a goal of a twin, which is compiled code under a depth limit.
'$step_at_depth'(Goal, Depth) :-
    '$set_depth'(Depth),
    switched(true, false, '$step'(Goal)).

% Runs a goal with the stepper on or off, and has it the other way whenever control leaves the goal.
switched(Inside, Outside, Goal) :-
    '$level'(Before),
    '$bookmark'('$switch_back'(Outside)),
    '$stepping'(Inside),
    call(Goal),
    '$stepping'(Outside),
    '$level'(After),
    (   After =:= Before + 1 -> '$cut'(Before) ; '$bookmark'('$switch_back'(Inside)) ).

'$switch_back'(Stepping) :-
    '$stepping'(Stepping),
    fail.

%   '$unwatched'(:Goal)
%   Runs Goal once, with no ports and at no cost in inferences.
'$unwatched'(Goal) :-
    setup_call_cleanup('$pause_stepping', once(Goal), '$resume_stepping').
