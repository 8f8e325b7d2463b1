% The flashlight problem's moves and heuristics.

:- ensure_loaded('../../programs/flashlight.pro').

estimates(State, H/Count) :-
    goal_state(Goal),
    h(State, Goal, H),
    h_count(State, Goal, Count).

:- begin_tests(flashlight).

test(single_walkers_come_before_pairs,
     all(Move == [[1]-1, [2]-2, [5]-5, [10]-10, [1,2]-2, [1,5]-5, [1,10]-10, [2,5]-5, [2,10]-10, [5,10]-10])) :-
    move(bridge([1,2,5,10], [], left), bridge(_, Right, right), Minutes),
    Move = Right-Minutes.
test(both_banks_stay_in_order, Next-Minutes == bridge([1,2,5], [10], left)-2) :-
    once(move(bridge([1,5], [2,10], right), Next, Minutes)).
test(estimates_at_the_start, Values == 12/4) :-
    estimates(bridge([1,2,5,10], [], left), Values).
test(estimates_with_one_across, Values == 11/3) :-
    estimates(bridge([1,5,10], [2], left), Values).
test(lists_need_not_be_sorted, Values == 12/4) :-
    estimates(bridge([5,1,10,2], [], left), Values).
test(each_side_pairs_up_by_itself, H == 19) :-
    h(bridge([10,1], [2,5,7], left), bridge([2,5,7], [1,10], right), H).
test(two_people_may_need_the_same_time, Count == 1) :-
    h_count(bridge([5,5], [], left), bridge([5], [5], right), Count).
test(there_are_thirty_states, Count == 30) :-
    initial_state(Start),
    reachable_states(Start, States),
    length(States, Count).
test(the_best_plan_takes_seventeen_minutes, Minutes == 17) :-
    initial_state(Start),
    goal_state(Goal),
    once(algorithm_a(Start, Goal, _, Minutes)).
test(walkers_can_be_changed,
     [ setup(( retract(user:walkers(Usual)), assertz(user:walkers([8,3,1])) )),
       cleanup(( retract(user:walkers(_)), assertz(user:walkers(Usual)) )),
       Minutes == 12
     ]) :-
    initial_state(Start),
    goal_state(Goal),
    a_star(Start, Goal, _, Minutes).

:- end_tests(flashlight).
