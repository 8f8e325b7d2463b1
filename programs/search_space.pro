% search_space.pro: part of search.pro, which explores a whole state space and checks heuristics against it

:- module(search_space, [reachable_states/2, state_layers/3, moves_from/2, admissible/3, consistent/3]).
:- use_module(library(apply)).
:- use_module(library(assoc)).
:- use_module(library(error)).
:- use_module(library(heaps)).
:- use_module(library(lists)).
:- use_module(library(pairs)).
:- use_module('mistakes.pro').
:- use_module('search_problem.pro').
:- use_module('tables.pro').

% ------------------------------------------------------------------- Exploring

%!  reachable_states(+Start, -States) is det.
%   States are all those that moves lead to from Start, nearest first. Raises
%   an error if there are more than the search limit on states.

reachable_states(Start, States) :-
    state_layers(Start, states, Layers),
    append(Layers, States).

%!  state_layers(+Start, +LimitKind, -Layers) is det.
%   Layers lists the states that are 0, 1, 2... moves from Start.

state_layers(Start, LimitKind, Layers) :-
    must_be(ground, Start),
    list_to_assoc([Start-seen], Seen),
    layers([Start], Seen, 1, LimitKind, Layers).

layers([], _, _, _, []).
layers([State|States], Seen, Count, LimitKind, [[State|States]|Layers]) :-
    findall(Next, ( member(From, [State|States]), step(From, Next, _) ), Reached),
    unseen(Reached, Seen, NewSeen, Layer),
    length(Layer, Added),
    NewCount is Count + Added,
    within_limit(LimitKind, NewCount),
    layers(Layer, NewSeen, NewCount, LimitKind, Layers).

unseen([], Seen, Seen, []).
unseen([State|States], Seen, NewSeen, Unseen) :-
    (   get_assoc(State, Seen, _)
    ->  unseen(States, Seen, NewSeen, Unseen)
    ;   put_assoc(State, Seen, seen, MoreSeen),
        Unseen = [State|Others],
        unseen(States, MoreSeen, NewSeen, Others)
    ).

within_limit(Kind, Count) :-
    search_limit(Kind, Limit),
    (   Count =< Limit
    ->  true
    ;   format(atom(Reason), "more than ~D states are reachable; set_search_limit(~w, N) allows more",
               [Limit, Kind]),
        throw(error(resource_error(states), context(_, Reason)))
    ).

%!  moves_from(+States, -Moves) is det.
%   Moves has a move(State, Next, Cost) for every move from one of States.

moves_from(States, Moves) :-
    findall(move(State, Next, Cost), ( member(State, States), step(State, Next, Cost) ), Moves).

% --------------------------------------------------------- Checking heuristics

%!  admissible(+Heuristic, +Start, +Goal) is semidet.
%   Heuristic overestimates the least cost to Goal in no state that is reachable
%   from Start. Otherwise prints its worst overestimate, and fails.

admissible(Heuristic, Start, Goal) :-
    estimates(Heuristic, Start, Goal, Estimates),
    assoc_to_keys(Estimates, States),
    least_costs(States, Goal, Costs),
    (   Costs == []
    ->  print_text("~q cannot be reached from ~q, so no estimate is too high.", [Goal, Start])
    ;   true
    ),
    (   worst(overestimate(Costs, Estimates), over(State, H, Cost))
    ->  print_text("~q is not admissible: from ~q it estimates ~w, but the least cost to ~q is ~w.",
                   [Heuristic, State, H, Goal, Cost]),
        fail
    ;   true
    ).

overestimate(Costs, Estimates, Excess, over(State, H, Cost)) :-
    member(State-Cost, Costs),
    get_assoc(State, Estimates, H),
    Excess is H - Cost.

%!  consistent(+Heuristic, +Start, +Goal) is semidet.
%   Heuristic is 0 at Goal, and no move that is reachable from Start lowers it
%   by more than the move costs. Otherwise prints the worst case, and fails.

consistent(Heuristic, Start, Goal) :-
    estimates(Heuristic, Start, Goal, Estimates),
    assoc_to_keys(Estimates, States),
    moves_from(States, Moves),
    (   worst(estimate_at_goal(Goal, Estimates), State-H)
    ->  print_text("~q is not consistent: at the goal ~q it estimates ~w, not 0.", [Heuristic, State, H]),
        fail
    ;   worst(fall(Moves, Estimates), fall(State-H, Next-NextH, Cost))
    ->  print_text("~q is not consistent: it falls from ~w at ~q to ~w at ~q, on a move that costs ~w.",
                   [Heuristic, H, State, NextH, Next, Cost]),
        fail
    ;   true
    ).

estimate_at_goal(Goal, Estimates, Excess, State-H) :-
    assoc_to_list(Estimates, Pairs),
    member(State-H, Pairs),
    reached(Goal, State),
    Excess is abs(H).

fall(Moves, Estimates, Excess, fall(State-H, Next-NextH, Cost)) :-
    member(move(State, Next, Cost), Moves),
    get_assoc(State, Estimates, H),
    get_assoc(Next, Estimates, NextH),
    Excess is H - NextH - Cost.

% Estimates maps each reachable state to the heuristic's value for it.
estimates(Heuristic, Start, Goal, Estimates) :-
    reachable_states(Start, States),
    findall(State-H, ( member(State, States), estimate(Heuristic, State, Goal, H) ), Pairs),
    list_to_assoc(Pairs, Estimates).

% Worst is the Case of call(Cases, Excess, Case) with the greatest positive
% Excess. One so small that it may be a rounding error in floats does not count.
worst(Cases, Worst) :-
    findall(Excess-Case, ( call(Cases, Excess, Case), Excess > 1.0e-9 ), Violations),
    sort(1, @>=, Violations, [_-Worst|_]).

%!  least_costs(+States, +Goal, -Costs) is det.
%   Costs has State-Cost for each of States from which Goal can be reached.
%   This is Dijkstra's algorithm, run backwards from the goal.

least_costs(States, Goal, Costs) :-
    moves_from(States, Moves),
    maplist(backwards, Moves, Backwards),
    keysort(Backwards, Sorted),
    group_pairs_by_key(Sorted, Grouped),
    list_to_assoc(Grouped, Arrivals),
    findall(0-State, ( member(State, States), reached(Goal, State) ), Goals),
    list_to_heap(Goals, Open),
    empty_assoc(Nothing),
    settle(Open, Arrivals, Nothing, Settled),
    assoc_to_list(Settled, Costs).

backwards(move(State, Next, Cost), Next-from(State, Cost)) :-
    (   Cost >= 0
    ->  true
    ;   wrong_answer(domain_error(not_less_than_zero, Cost), move(State, Next, Cost), 'a cost that is not negative',
                     'least costs can be found only if no move costs less than 0')
    ).

settle(Open, Arrivals, Known, Settled) :-
    (   get_from_heap(Open, Cost, State, Rest)
    ->  (   get_assoc(State, Known, _)
        ->  settle(Rest, Arrivals, Known, Settled)
        ;   put_assoc(State, Known, Cost, MoreKnown),
            arrivals(State, Arrivals, Moves),
            foldl(open_origin(Cost), Moves, Rest, NewOpen),
            settle(NewOpen, Arrivals, MoreKnown, Settled)
        )
    ;   Settled = Known
    ).

arrivals(State, Arrivals, Moves) :-
    (   get_assoc(State, Arrivals, Moves)
    ->  true
    ;   Moves = []
    ).

open_origin(Cost, from(State, Move), Open, NewOpen) :-
    Total is Cost + Move,
    add_to_heap(Open, Total, State, NewOpen).
