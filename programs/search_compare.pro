% search_compare.pro: part of search.pro, which compares the searches in tables
%
% A strategy is dfs, dfs_no_cycles, dfs_no_cycles_deep, bfs, hill, best,
% algorithm_a, algorithm_a(Heuristic), a_star or a_star(Heuristic). Any other
% name, or user:Name, is a search of your own: Name(+Start, +Goal, -Path).

:- module(search_compare, [compare_searches/2, compare_searches/3, compare_goals/2]).
:- use_module(library(aggregate)).
:- use_module(library(apply)).
:- use_module(library(error)).
:- use_module(library(lists)).
:- use_module('search_problem.pro').
:- use_module('search_space.pro').
:- use_module('tables.pro').

%!  compare_searches(+Start, +Goal) is det.
%!  compare_searches(+Start, +Goal, +Strategies) is det.
%   Prints how each strategy fares; by default, each that the problem has the
%   predicates for.

compare_searches(Start, Goal) :-
    findall(Strategy, applies(Strategy, Start, Goal), Strategies),
    compare_searches(Start, Goal, Strategies).

compare_searches(Start, Goal, Strategies) :-
    must_be(list, Strategies),
    maplist(run(Start, Goal), Strategies, Results),
    maplist(result_row, Results, Rows),
    result_columns(Columns),
    print_table(Columns, Rows),
    explain_stops(Results).

applies(Strategy, _, _) :-
    member(Strategy, [dfs, dfs_no_cycles, dfs_no_cycles_deep, bfs]).
applies(Strategy, Start, Goal) :-
    has_estimate(heuristic, Start, Goal),
    member(Strategy, [hill, best]).
applies(Strategy, Start, Goal) :-
    member(Strategy-Heuristic,
           [algorithm_a(h)-h, algorithm_a(h_count)-h_count, a_star(h)-h, a_star(h_count)-h_count]),
    has_estimate(Heuristic, Start, Goal).

% A heuristic may be of no use for satisfies(Test), or for a goal that is partly unbound, like jugs(2, _).
has_estimate(Heuristic, Start, Goal) :-
    Estimate =.. [Heuristic, Start, Goal, _],
    (   subsumes_term(satisfies(_), Goal)
    ->  \+ \+ catch(optional(Estimate), error(_, _), fail)
    ;   ground(Goal)
    ->  once(optional(Estimate))
    ;   \+ \+ catch(optional(Estimate), error(instantiation_error, _), fail)
    ).

%!  compare_goals(+Start, +Strategies) is det.
%   Compares Strategies on every goal that is reachable from Start. The winner
%   for a goal is the one that finds it in the fewest inferences.

compare_goals(Start, Strategies) :-
    must_be(list, Strategies),
    reachable_states(Start, Goals),
    maplist(contest(Start, Strategies), Goals, Contests),
    findall(Row, ( member(Contest, Contests), contest_row(Contest, Row) ), Rows),
    result_columns(Columns),
    append([left(goal)|Columns], [left('')], AllColumns),
    print_table(AllColumns, Rows),
    findall(Result, ( member(_-Results, Contests), member(Result, Results) ), AllResults),
    explain_stops(AllResults),
    format("~nFewest inferences:~n"),
    forall(member(Strategy, Strategies), print_wins(Strategy, Contests)).

contest(Start, Strategies, Goal, Goal-Results) :-
    maplist(run(Start, Goal), Strategies, Results).

contest_row(Goal-Results, Row) :-
    nth1(Place, Results, Result),
    (   Place =:= 1 -> Name = Goal ; Name = '' ),
    (   wins(Result, Results) -> Mark = wins ; Mark = '' ),
    result_row(Result, Cells),
    append([Name|Cells], [Mark], Row).

wins(result(_, found(_), _, Inferences), Results) :-
    \+ ( member(result(_, found(_), _, Fewer), Results), Fewer < Inferences ).

print_wins(Strategy, Contests) :-
    Result = result(Strategy, _, _, _),
    aggregate_all(count, ( member(_-Results, Contests), memberchk(Result, Results), wins(Result, Results) ), Wins),
    length(Contests, Goals),
    format("  ~w for ~D of ~D goals~n", [Strategy, Wins, Goals]).

% ------------------------------------------------------------ Running a search

%!  run(+Start, +Goal, +Strategy, -Result) is det.
%   Result is result(Strategy, Outcome, Expanded, Inferences), where Outcome is
%   found(Path), bad_path, failed, stopped, out_of_memory or no_estimate. A search that ends
%   is run twice more, once for each count, so that counting expansions adds no inferences.

run(Start, Goal, Strategy, result(Strategy, Outcome, Expanded, Inferences)) :-
    must_be(callable, Strategy),
    search_goal(Strategy, Start, Goal, Path, Search),
    catch(catch(outcome(Search, Path, Outcome),
                error(existence_error(estimate, _), _), Outcome = no_estimate),
          error(resource_error(_), _), Outcome = out_of_memory),
    (   memberchk(Outcome, [stopped, out_of_memory, no_estimate])
    ->  Expanded = (-),
        Inferences = (-)
    ;   expansions(Search, Expanded),
        inferences(Search, Inferences)
    ).

search_goal(Strategy, Start, Goal, Path, Search) :-
    (   our_search(Strategy, Start, Goal, Path, Ours)
    ->  Search = search:Ours
    ;   subsumes_term(satisfies(_), Goal),
        \+ knows_conditions(Strategy, Start)
    ->  Search = user:( call(Strategy, Start, State, Path), search_problem:reached(Goal, State) )
    ;   Search = user:call(Strategy, Start, Goal, Path)
    ).

% A search of your own that does not know satisfies(Test) is asked for paths to any state, until one passes.
knows_conditions(Strategy, Start) :-
    Search = user:call(Strategy, Start, satisfies(=(Start)), Path),
    catch(outcome(Search, Path, found(_)), error(_, _), fail).

our_search(dfs,                Start, Goal, Path, dfs(Start, Goal, Path)).
our_search(dfs_no_cycles,      Start, Goal, Path, dfs_no_cycles(Start, Goal, Path)).
our_search(dfs_no_cycles_deep, Start, Goal, Path, dfs_no_cycles_deep(Start, Goal, Path)).
our_search(bfs,                Start, Goal, Path, bfs(Start, Goal, Path)).
our_search(hill,               Start, Goal, Path, hill(Start, Goal, Path)).
our_search(best,               Start, Goal, Path, best(Start, Goal, Path)).
our_search(algorithm_a,        Start, Goal, Path, algorithm_a(Start, Goal, Path, _)).
our_search(algorithm_a(H),     Start, Goal, Path, algorithm_a(H, Start, Goal, Path, _)).
our_search(a_star,             Start, Goal, Path, a_star(Start, Goal, Path, _)).
our_search(a_star(H),          Start, Goal, Path, a_star(H, Start, Goal, Path, _)).

outcome(Search, Path, Outcome) :-
    copy_term(Search-Path, Trial-Found),
    search_limit(inferences, Limit),
    (   call_with_inference_limit(Trial, Limit, Ending)
    ->  (   Ending == inference_limit_exceeded -> Outcome = stopped
        ;   is_path(Found) -> Outcome = found(Found)
        ;   Outcome = bad_path
        )
    ;   Outcome = failed
    ).

is_path(Path) :-
    is_list(Path),
    Path = [_|_],
    \+ \+ catch(path_cost(Path, _), error(existence_error(move, _), _), fail).

% Only our own searches expand their paths through step/2,3, where they are counted.
expansions(Search, Count) :-
    (   Search = search:_ -> count_expansions(Search, Count) ; Count = (-) ).

% What time/1 reports at the first answer, or on failure: control constructs cost nothing.
inferences(Search, Count) :-
    call_time(( \+ Search -> true ; true ), Time),
    (   is_list(Time)
    ->  memberchk(inferences(Count), Time)
    ;   Lookup = get_dict,                          % SWI-Prolog gives a dict
        call(Lookup, inferences, Time, Count)
    ).

% -------------------------------------------------------------------- Printing

result_columns([left(strategy), left(outcome), right(moves), right(cost), right(expanded), right(inferences)]).

result_row(result(Strategy, Outcome, Expanded, Inferences), [Strategy, Word, Moves, Cost, Expanded, Inferences]) :-
    outcome_cells(Outcome, Word, Moves, Cost).

outcome_cells(found(Path), found, Moves, Cost) :-
    !,
    length(Path, States),
    Moves is States - 1,
    path_cost(Path, Cost).
outcome_cells(Outcome, Outcome, -, -).

explain_stops(Results) :-
    (   memberchk(result(_, stopped, _, _), Results)
    ->  search_limit(inferences, Limit),
        print_text("stopped: no answer in ~D inferences; set_search_limit(inferences, N) allows more.", [Limit])
    ;   true
    ),
    (   memberchk(result(_, bad_path, _, _), Results)
    ->  print_text("bad_path: the answer is not a list of states, start first, each one move from the last.", [])
    ;   true
    ),
    (   memberchk(result(_, no_estimate, _, _), Results)
    ->  print_text("no_estimate: the heuristic has no value for some state; run that search alone to see which.", [])
    ;   true
    ).
