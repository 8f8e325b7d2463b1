% The searches of search.pro on the water jugs.

:- ensure_loaded('../../programs/jugs.pro').

% Here 42 stands for jugs(4,2).
jugs(Numbers, States) :- maplist(jug_state, Numbers, States).
jug_state(Number, jugs(Large, Small)) :- Large is Number // 10, Small is Number mod 10.

expansions(Search, Count) :- search_problem:count_expansions(user:Search, Count).

:- begin_tests(jugs).

test(moves_come_in_order, Moves == Expected) :-
    findall(Next, move(jugs(3,2), Next), Moves),
    jugs([42, 33, 02, 30, 41, 23], Expected).
test(all_of_one_jug_is_poured_last, Moves == Expected) :-
    findall(Next, move(jugs(1,1), Next), Moves),
    jugs([41, 13, 01, 10, 20, 02], Expected).
test(no_move_stands_still_or_repeats_another, forall(( between(0, 4, Large), between(0, 3, Small) ))) :-
    findall(Next, move(jugs(Large, Small), Next), Moves),
    is_set([jugs(Large, Small)|Moves]).
test(fourteen_states_are_reachable, Count == 14) :-
    reachable_states(jugs(0,0), States),
    length(States, Count).
test(heuristic_is_minus_half_the_differences, Values == [-1, -1.5, 0]) :-
    jugs([00, 41, 20], States),
    findall(Value, ( member(State, States), heuristic(State, jugs(2,0), Value) ), Values).
test(the_start_has_no_better_neighbour, Values == [-1, -2.5]) :-
    findall(Value, ( move(jugs(0,0), Next), heuristic(Next, jugs(2,0), Value) ), Values).
test(hill_climbing_fails_at_the_start, fail) :-
    hill(jugs(0,0), jugs(2,0), _).
test(hill_climbing_follows_a_rising_slope, all(Path == [[jugs(0,0), jugs(4,0), jugs(4,3)]])) :-
    hill(jugs(0,0), jugs(4,3), Path).
test(a_shortest_path_comes_first, [forall(member(Search, [bfs, dfs_no_cycles_deep])), Path == Expected]) :-
    once(call(Search, jugs(0,0), jugs(2,0), Path)),
    jugs([00, 03, 30, 33, 42, 02, 20], Expected).
test(the_shortest_path_is_the_only_one, Lengths == [7, 8]) :-
    findall(Length, ( limit(2, bfs(jugs(0,0), jugs(2,0), Path)), length(Path, Length) ), Lengths).
test(best_first_takes_seven_moves, Path == Expected) :-
    once(best(jugs(0,0), jugs(2,0), Path)),
    jugs([00, 40, 13, 10, 01, 41, 23, 20], Expected).
test(depth_first_takes_the_first_move_that_works, Path == Expected) :-
    once(dfs_no_cycles(jugs(0,0), jugs(2,0), Path)),
    jugs([00, 40, 43, 03, 30, 33, 42, 02, 20], Expected).
test(plain_depth_first_finds_what_lies_before_a_cycle, Path == [jugs(0,0), jugs(4,0), jugs(4,3)]) :-
    once(dfs(jugs(0,0), jugs(4,3), Path)).
test(moves_and_expansions, Results == [6/48, 7/7, 2/4, 11/16]) :-
    findall(Moves/Count,
            ( member(Goal, [jugs(2,0), jugs(1,3)]),
              member(Search, [bfs, best]),
              once(call(Search, jugs(0,0), Goal, [_|Later])),
              length(Later, Moves),
              Again =.. [Search, jugs(0,0), Goal, _],
              expansions(Again, Count)
            ),
            Results).
test(a_goal_may_be_partly_unbound, Last == jugs(2,3)) :-
    once(bfs(jugs(0,0), jugs(2,_), Path)),
    last(Path, Last).
test(the_start_may_be_the_goal,
     [forall(member(Search, [dfs, dfs_no_cycles, dfs_no_cycles_deep, bfs, hill, best])), Path == [jugs(0,0)]]) :-
    once(call(Search, jugs(0,0), jugs(0,0), Path)).
test(a_missing_heuristic_is_an_error, throws(error(existence_error(estimate, jugs(0,0)), _))) :-
    algorithm_a(jugs(0,0), jugs(2,0), _, _).
test(capacities_can_be_changed,
     [ setup(( retract(user:capacity(large, 4)), assertz(user:capacity(large, 5)) )),
       cleanup(( retract(user:capacity(large, 5)), assertz(user:capacity(large, 4)) )),
       Path == Expected
     ]) :-
    once(bfs(jugs(0,0), jugs(2,0), Path)),
    jugs([00, 50, 23, 20], Expected).

:- end_tests(jugs).
