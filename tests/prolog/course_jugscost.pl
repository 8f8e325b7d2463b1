% Algorithm A and the checks of heuristics, on the water jugs with costs.

:- ensure_loaded('../../programs/jugscost.pro').

% Here 42 stands for jugs(4,2).
jugs(Numbers, States) :- maplist(jug_state, Numbers, States).
jug_state(Number, jugs(Large, Small)) :- Large is Number // 10, Small is Number mod 10.

:- begin_tests(jugscost).

test(a_move_costs_the_water_it_moves, Moves == [42-1, 33-1, 02-3, 30-2, 41-1, 23-1]) :-
    findall(Number-Cost, ( move(jugs(3,2), jugs(Large, Small), Cost), Number is 10 * Large + Small ), Moves).
test(h_is_half_the_differences, Values == [1, 1.5, 1.5]) :-
    jugs([00, 41, 23], States),
    findall(Value, ( member(State, States), h(State, jugs(2,0), Value) ), Values).
test(the_cheapest_path_is_the_shortest, [forall(member(Search, [algorithm_a, a_star])), Path-Cost == Expected-16]) :-
    once(call(Search, jugs(0,0), jugs(2,0), Path, Cost)),
    jugs([00, 03, 30, 33, 42, 02, 20], Expected).
test(shorter_can_be_dearer, Costs == [24, 23]) :-
    maplist(jugs, [[00, 40, 43, 03, 30, 33, 42, 02, 20], [00, 03, 30, 40, 13, 10, 01, 41, 23, 20]], Paths),
    maplist(path_cost, Paths, Costs).
test(blind_search_works_on_moves_with_costs, Path == [jugs(0,0), jugs(4,0), jugs(1,3)]) :-
    once(bfs(jugs(0,0), jugs(1,3), Path)).
test(h_is_admissible) :-
    admissible(h, jugs(0,0), jugs(2,0)).
test(h_is_consistent) :-
    consistent(h, jugs(0,0), jugs(2,0)).
test(a_star_fails_for_an_unreachable_goal, fail) :-
    a_star(jugs(0,0), jugs(2,2), _, _).
test(a_path_must_be_made_of_moves, throws(error(existence_error(move, jugs(0,0)-jugs(2,0)), _))) :-
    path_cost([jugs(0,0), jugs(2,0)], _).
test(too_many_states_give_no_verdict,
     [ forall(member(Check, [admissible, consistent])),
       setup(( search_limit(states, Usual), set_search_limit(states, 13) )),
       cleanup(set_search_limit(states, Usual)),
       throws(error(resource_error(states), _))
     ]) :-
    call(Check, h, jugs(0,0), jugs(2,0)).

:- end_tests(jugscost).
