% The course's longer searches: every path, the flashlight's two heuristics, and the 8-puzzle.

main :- jugs, flashlight, puzzle.

problem(Name) :-
    atomic_list_concat(['../../../programs/', Name, '.pro'], File),
    consult(File).

jugs :-
    problem(jugscost),
    Searches = [dfs_no_cycles, dfs_no_cycles_deep, bfs, best, cheapest],
    maplist(all_paths(jugs(2,0)), Searches, Lists),
    sort(Lists, [Paths]),
    is_set(Paths),
    length(Paths, Count),
    format("on backtracking each search gives the same ~d paths, once each~n", [Count]),
    maplist(all_paths(jugs(2,2)), Searches, None),
    format("to an unreachable goal: ~w~n", [None]),
    findall(Cost, algorithm_a(jugs(0,0), jugs(2,0), _, Cost), Costs),
    msort(Costs, Costs),
    format("Algorithm A gives them cheapest first~n").

all_paths(Goal, Search, Sorted) :-
    findall(Path, call(Search, jugs(0,0), Goal, Path), Paths),
    msort(Paths, Sorted).

cheapest(Start, Goal, Path) :- algorithm_a(Start, Goal, Path, _).

flashlight :-
    problem(flashlight),
    initial_state(Start),
    goal_state(Goal),
    forall(member(H, [h_count, h]),
           ( admissible(H, Start, Goal),
             consistent(H, Start, Goal),
             search_problem:count_expansions(user:algorithm_a(H, Start, Goal, _, _), Count),
             format("~w is admissible and consistent, and expands ~d paths~n", [H, Count]),
             once(algorithm_a(H, Start, Goal, Path, _)),
             show_path(Path)
           )).

puzzle :-
    problem(puzzle8),
    initial_state(Start),
    goal_state(Goal),
    a_star(h_count, Start, Goal, Path, _),
    show_path(Path),
    a_star(tiles(7,2,4, 5,0,6, 8,3,1), Goal, _, Moves),
    format("a harder puzzle takes ~d moves~n", [Moves]),
    set_search_limit(states, 1000),
    catch(admissible(h, Start, Goal), error(Error, _), ( print(Error), nl )).
