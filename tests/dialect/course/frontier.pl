% show_frontier/3 and satisfies(Test) agree with the searches, and print what they do in SWI-Prolog.

main :-
    consult('../../../programs/jugscost.pro'),
    forall(member(Strategy, [dfs, bfs, hill, best, algorithm_a, a_star, dfs_no_cycles, dfs_no_cycles_deep]),
           show_frontier(Strategy, jugs(0,0), jugs(1,3))),
    forall(( member(Strategy, [dfs_no_cycles, bfs, hill, best, algorithm_a, a_star]),
             member(Goal, [jugs(0,0), jugs(4,3), jugs(1,3), jugs(2,0)])
           ),
           follows_exactly(Strategy, Goal)),
    forall(member(Strategy, [dfs_no_cycles, dfs_no_cycles_deep, bfs, hill, best, algorithm_a(gap), a_star(gap)]),
           ( findall(Path, limit(2, solve(Strategy, satisfies(has_three), Path)), Paths),
             print(Strategy-Paths), nl
           )),
    once(dfs(jugs(0,0), satisfies(has_three), Path)), print(Path), nl,
    forall(( member(Check, [admissible, consistent]), member(Heuristic, [gap, too_high, one]) ),
           ( call(Check, Heuristic, jugs(0,0), satisfies(has_three)) -> writeln(yes) ; writeln(no) )).

has_three(jugs(3, _)).
has_three(jugs(_, 3)).

gap(jugs(Large, Small), satisfies(has_three), H) :- H is min(abs(Large - 3), 3 - Small).
too_high(State, Goal, H) :- gap(State, Goal, Gap), H is 2 * Gap.
one(_, _, 1).

% A heuristic that has no estimate for a condition is warned of, which is not compared here.
:- multifile message_hook/3.
message_hook(format(_, _), warning, _).

solve(Strategy, Goal, Path) :-
    search_compare:our_search(Strategy, jugs(0,0), Goal, Path, Search),
    search:Search.

% The last iteration has the number of the search's expansions, and the path is the search's.
follows_exactly(Strategy, Goal) :-
    search_problem:count_expansions(user:solve(Strategy, Goal, _), Count),
    (   Strategy == a_star -> Shown = a_star ; Shown = no_closed(Strategy) ),
    with_output_to(string(Text), show_frontier(Shown, jugs(0,0), Goal)),
    format(string(Iterations), "after ~d iteration", [Count]),
    (   solve(Strategy, Goal, Path)
    ->  format(string(Ending), "path = ~W", [Path, [spacing(next_argument)]])
    ;   Ending = "the search fails"
    ),
    (   sub_string(Text, _, _, _, Iterations), sub_string(Text, _, _, _, Ending)
    ->  format("~w to ~w: ~d, ~w~n", [Strategy, Goal, Count, Ending])
    ;   format("~w to ~w DIFFERS~n", [Strategy, Goal])
    ).
