% search_problem.pro: part of search.pro, which asks the loaded problem for its moves and estimates
%
% A problem is a file that defines some of these predicates in module user.
%
%   move(+State, -Next)               the states one move away, each at a cost of 1
%   move(+State, -Next, -Cost)        the same, with each move's cost
%   heuristic(+State, +Goal, -Value)  how promising State is: higher is closer
%   h(+State, +Goal, -Cost)           the estimated cost of reaching Goal
%   h_count(+State, +Goal, -Cost)     a second estimate, to compare with h/3
%   state_picture(+State, -Rows)      State as a grid, for the tools that print and draw
%
% A predicate that fails counts as absent. So a problem can replace one that an
% earlier problem left behind with a clause such as  h(_, _, _) :- fail.

:- module(search_problem,
          [ step/2, step/3, estimate/4, reached/2, picture_of/2, optional/1, path_cost/2, move_cost/3,
            count_expansions/2, search_limit/2, set_search_limit/2
          ]).
:- use_module(library(aggregate)).
:- use_module(library(apply)).
:- use_module(library(error)).
:- use_module(library(lists)).
:- use_module('mistakes.pro').

:- meta_predicate count_expansions(0, -).
:- dynamic step/2, step/3, search_limit/2.

%!  step(+State, -Next) is nondet.
%   Next is one move from State, by move/2 or else by move/3.

step(State, Next) :-
    (   optional(move(State, Next))
    *-> true
    ;   must_have_moves,
        optional(move(State, Next, Cost)),
        ( number(Cost) -> true ; no_cost(State, Next, Cost) )
    ).

%!  step(+State, -Next, -Cost) is nondet.
%   Next is one move from State, by move/3 or else by move/2 at a cost of 1.

step(State, Next, Cost) :-
    (   optional(move(State, Next, Cost)),
        ( number(Cost) -> true ; no_cost(State, Next, Cost) )
    *-> true
    ;   must_have_moves,
        optional(move(State, Next)),
        Cost = 1
    ).

% Beside move/2, a move/3 that gives no cost is the problem's own helper, such as move(State, Action, Next).
no_cost(State, Next, Term) :-
    \+ defined(move(_, _)),
    (   compound(Term),
        catch(_ is Term, error(_, _), fail)
    ->  Advice = 'an argument is not computed unless you ask: find the cost first with `is`'
    ;   Advice = 'write it as `move(State, Next, Cost)`; or, if moves have no costs, define `move(State, Next)`'
    ),
    wrong_answer(type_error(number, Term), move(State, Next, Term), 'a number as the cost', Advice).

must_have_moves :-
    (   ( defined(move(_, _)) ; defined(move(_, _, _)) )
    ->  true
    ;   existence_error(procedure, move/2)
    ).

%!  optional(+Goal) is nondet.
%   Calls the problem's Goal, or fails if the problem has no such predicate.

optional(Goal) :-
    defined(Goal),
    call(user:Goal).

defined(Goal) :-
    current_predicate(_, user:Goal).

%!  reached(?Goal, +State) is semidet.
%   State is Goal, or Goal is satisfies(Test) and State passes the problem's Test.

reached(Goal, State) :-
    (   subsumes_term(satisfies(_), Goal)
    ->  Goal = satisfies(Test),
        (   system:callable(Test) -> once(call(user:Test, State)) ; not_a_test(Test) )
    ;   State = Goal
    ).

%!  picture_of(+State, -Rows) is semidet.
%   Rows is State as a grid, if the problem has one for it.

picture_of(State, Rows) :-
    once(optional(state_picture(State, Rows))),
    (   is_list(Rows), maplist(is_list, Rows) -> true ; not_a_grid(State, Rows) ).

%!  estimate(+Heuristic, +State, +Goal, -Value) is det.
%   Value is what the problem's predicate named Heuristic says of State.
%   Goals in module system count no inferences, so checking it costs the search none.

estimate(Heuristic, State, Goal, Value) :-
    (   (   system:not(subsumes_term(satisfies(_), Goal))
        ->  call(user:Heuristic, State, Goal, Estimate)
        ;   catch(call(user:Heuristic, State, Goal, Estimate), error(type_error(_, _), _), fail)
        )
    ->  (   system:catch(_ is Estimate, error(_, _), fail)
        ->  true
        ;   goal_of(Heuristic, [State, Goal, Estimate], Answer),
            not_a_number(Answer)
        ),
        Value = Estimate
    ;   system:subsumes_term(satisfies(_), Goal)
    ->  note_no_estimate(Heuristic, State, Goal),
        Value = 0
    ;   goal_of(Heuristic, [State, Goal, _], Question),
        no_answer(existence_error(estimate, State), Question)
    ).

% A heuristic that measures the way to one state knows nothing of satisfies(Test). That is
% said once for each such goal, in module system so that the first search counts as the next does.
note_no_estimate(Heuristic, State, Goal) :-
    system:ignore(( \+ ( nb_current(search_unestimated, Noted), Noted =@= Heuristic-Goal ),
                    nb_setval(search_unestimated, Heuristic-Goal),
                    print_message(warning, format("~q has no estimate from ~q to ~q, so 0 is used",
                                                  [Heuristic, State, Goal]))
                  )).

goal_of(Heuristic, Arguments, Goal) :-
    strip_module(Heuristic, _, Closure),
    Closure =.. Given,
    append(Given, Arguments, Parts),
    Goal =.. Parts.

%!  path_cost(+Path, -Cost) is det.
%   Cost is the sum of the costs of the moves along Path.

path_cost(Path, Cost) :-
    must_be(list, Path),
    path_cost(Path, 0, Cost).

path_cost([State, Next|Path], SoFar, Cost) :-
    !,
    move_cost(State, Next, Move),
    Sum is SoFar + Move,
    path_cost([Next|Path], Sum, Cost).
path_cost(_, Cost, Cost).

%!  move_cost(+State, +Next, -Cost) is det.
%   Cost is that of the cheapest move from State to Next.

move_cost(State, Next, Cost) :-
    (   aggregate_all(min(Move), ( step(State, Reached, Move), Reached = Next ), Least)
    ->  Cost = Least
    ;   existence_error(move, State-Next)
    ).

%!  count_expansions(:Search, -Count) is det.
%   Runs Search to its first answer or to failure, binding nothing. Count is the
%   number of paths that it expanded: the times that it called step/2,3.
%   The clauses that count are there for this run only, so that every other run
%   spends no inferences on counting.

count_expansions(Search, Count) :-
    nb_setval(search_expansions, 0),
    setup_call_cleanup(
        ( asserta((step(_, _) :- note_expansion, fail)),
          asserta((step(_, _, _) :- note_expansion, fail))
        ),
        ignore(\+ Search),
        ( retract((step(_, _) :- note_expansion, fail)),
          retract((step(_, _, _) :- note_expansion, fail))
        )),
    nb_getval(search_expansions, Count).

note_expansion :-
    nb_getval(search_expansions, Before),
    Count is Before + 1,
    nb_setval(search_expansions, Count).

%!  search_limit(?Kind, ?Limit) is nondet.
%   Where the tools give up: the inferences of each search in a comparison, the
%   states of a space that is explored whole, the states in a picture, and the
%   iterations of a search that is shown step by step.

search_limit(inferences, 2000000).
search_limit(states, 20000).
search_limit(drawn_states, 100).
search_limit(iterations, 100).

%!  set_search_limit(+Kind, +Limit) is det.
%   Changes one of the limits that search_limit/2 gives.

set_search_limit(Kind, Limit) :-
    must_be(oneof([inferences, states, drawn_states, iterations]), Kind),
    must_be(positive_integer, Limit),
    retractall(search_limit(Kind, _)),
    assertz(search_limit(Kind, Limit)).
