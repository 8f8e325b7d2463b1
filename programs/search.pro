% search.pro: depth-first, breadth-first, hill-climbing, best-first and A* search, for any problem
%
% Load this module with  :- use_module('search.pro').  and define move/2, or
% move/3 with a cost. search_problem.pro lists what else a problem may define.
%
% An answer is a path from Start to Goal. While a search runs it holds its paths
% the other way round, newest state first, so that extending one is cheap.
% Except in a_star/4,5, a path avoids only its own states, and backtracking
% gives further paths.
%
% Goal is a state, or satisfies(Test): any state for which call(Test, State)
% holds. Each search has one clause for each kind. The second asks which kind it
% is in module system, where goals count no inferences.

:- module(search,
          [ dfs/3, dfs_no_cycles/3, dfs_no_cycles_deep/3, bfs/3, hill/3, best/3,
            algorithm_a/4, algorithm_a/5, a_star/4, a_star/5
          ]).
:- use_module(library(apply)).
:- use_module(library(assoc)).
:- use_module(library(heaps)).
:- use_module(library(lists)).
:- use_module(library(pairs)).
:- use_module('search_problem.pro', [step/2, step/3, estimate/4, reached/2]).
:- reexport('search_problem.pro', [path_cost/2, search_limit/2, set_search_limit/2]).
:- reexport('search_space.pro', [reachable_states/2, admissible/3, consistent/3]).
:- reexport('search_compare.pro').
:- reexport('search_show.pro').
:- reexport('search_frontier.pro').

% ---------------------------------------------------------------- Blind search

%!  dfs(+Start, +Goal, -Path) is nondet.
%   Plain depth-first search, which may go round a cycle for ever.

dfs(Goal, Goal, [Goal]).
dfs(State, Goal, [State]) :-
    system:subsumes_term(satisfies(_), Goal),
    reached(Goal, State).
dfs(State, Goal, [State|Path]) :-
    step(State, Next),
    dfs(Next, Goal, Path).

%!  dfs_no_cycles(+Start, +Goal, -Path) is nondet.
%   Depth-first search that never returns to a state on its path.

dfs_no_cycles(Start, Goal, Path) :-
    depth_first([Start], Goal, Found),
    reverse(Found, Path).

depth_first([Goal|Earlier], Goal, [Goal|Earlier]).
depth_first([State|Earlier], Goal, [State|Earlier]) :-
    system:subsumes_term(satisfies(_), Goal),
    reached(Goal, State).
depth_first(Path, Goal, Found) :-
    extend(Path, Longer),
    depth_first(Longer, Goal, Found).

%!  extend(+Path, -Longer) is nondet.
%   Longer is Path and one more move, to a state that is not on Path.

extend([State|Earlier], [Next, State|Earlier]) :-
    step(State, Next),
    \+ member(Next, [State|Earlier]).

%!  dfs_no_cycles_deep(+Start, +Goal, -Path) is nondet.
%   Iterative deepening: depth-first search for paths of 0 moves, then 1, then
%   2, for as long as there are paths that long. The shortest comes first.

dfs_no_cycles_deep(Start, Goal, Path) :-
    deepen(0, Start, Goal, Found),
    reverse(Found, Path).

deepen(Moves, Start, Goal, [Goal|Earlier]) :-
    extend_by(Moves, [Start], [Goal|Earlier]).
deepen(Moves, Start, Goal, [State|Earlier]) :-
    system:subsumes_term(satisfies(_), Goal),
    extend_by(Moves, [Start], [State|Earlier]),
    reached(Goal, State).
deepen(Moves, Start, Goal, Found) :-
    once(extend_by(Moves, [Start], _)),
    More is Moves + 1,
    deepen(More, Start, Goal, Found).

extend_by(0, Path, Path).
extend_by(Moves, Path, Longest) :-
    Moves > 0,
    Fewer is Moves - 1,
    extend(Path, Longer),
    extend_by(Fewer, Longer, Longest).

%!  bfs(+Start, +Goal, -Path) is nondet.
%   Breadth-first search. The shortest path comes first.

bfs(Start, Goal, Path) :-
    breadth_first([[Start]], [], Goal, Found),
    reverse(Found, Path).

% The queue is in two parts. Paths leave from Front, and join at the head of
% Back, which is turned round to become the front when the front runs out.
breadth_first([[Goal|Earlier]|_], _, Goal, [Goal|Earlier]).
breadth_first([[State|Earlier]|_], _, Goal, [State|Earlier]) :-
    system:subsumes_term(satisfies(_), Goal),
    reached(Goal, State).
breadth_first([Path|Front], Back, Goal, Found) :-
    findall(Longer, extend(Path, Longer), Children),
    foldl(push, Children, Back, NewBack),
    breadth_first(Front, NewBack, Goal, Found).
breadth_first([], [Path|Back], Goal, Found) :-
    reverse([Path|Back], Front),
    breadth_first(Front, [], Goal, Found).

push(Path, Paths, [Path|Paths]).

% ------------------------------------------------------- Search by heuristic/3

%!  hill(+Start, +Goal, -Path) is nondet.
%   Hill climbing: moves to the best neighbour, if that is strictly better.
%   Where several are best, backtracking tries each.

hill(Goal, Goal, [Goal]).
hill(State, Goal, [State]) :-
    system:subsumes_term(satisfies(_), Goal),
    reached(Goal, State).
hill(State, Goal, [State|Path]) :-
    estimate(heuristic, State, Goal, Here),
    findall(Value-Next, ( step(State, Next), estimate(heuristic, Next, Goal, Value) ), Neighbours),
    pairs_keys(Neighbours, Values),
    max_list([Here|Values], Highest),
    Highest > Here,
    member(Value-Next, Neighbours),
    Value =:= Highest,
    hill(Next, Goal, Path).

%!  best(+Start, +Goal, -Path) is nondet.
%   Best-first search: expands the path whose last state has the highest value,
%   and among equals the one that is greatest in the standard order of terms.

best(Start, Goal, Path) :-
    estimate(heuristic, Start, Goal, Value),
    best_first([Value-[Start]], Goal, Found),
    reverse(Found, Path).

% The frontier is a list of Value-Path, best first.
best_first([_-[Goal|Earlier]|_], Goal, [Goal|Earlier]).
best_first([_-[State|Earlier]|_], Goal, [State|Earlier]) :-
    system:subsumes_term(satisfies(_), Goal),
    reached(Goal, State).
best_first([_-Path|Frontier], Goal, Found) :-
    findall(Child, valued_child(Path, Goal, Child), Children),
    foldl(insert_by_value, Children, Frontier, NewFrontier),
    best_first(NewFrontier, Goal, Found).

valued_child(Path, Goal, Value-[Next|Path]) :-
    extend(Path, [Next|Path]),
    estimate(heuristic, Next, Goal, Value).

insert_by_value(New, [Old|Frontier], [Old|NewFrontier]) :-
    goes_before(Old, New),
    !,
    insert_by_value(New, Frontier, NewFrontier).
insert_by_value(New, Frontier, [New|Frontier]).

goes_before(Value1-Path1, Value2-Path2) :-
    (   Value1 =:= Value2
    ->  Path1 @> Path2
    ;   Value1 > Value2
    ).

% -------------------------------------------------------------- Search by cost

%!  algorithm_a(+Start, +Goal, -Path, -Cost) is nondet.
%!  algorithm_a(+Heuristic, +Start, +Goal, -Path, -Cost) is nondet.
%   Algorithm A: expands the path with the least f = g + h, where g is its cost
%   and h the estimate from its last state; among equals, the oldest. If the
%   heuristic is admissible the cheapest path comes first. The default is h/3.

algorithm_a(Start, Goal, Path, Cost) :-
    algorithm_a(h, Start, Goal, Path, Cost).

algorithm_a(Heuristic, Start, Goal, Path, Cost) :-
    estimate(Heuristic, Start, Goal, H),
    cheapest_first([node(H, 0, [Start])], Heuristic, Goal, Found, Cost),
    reverse(Found, Path).

% The frontier is a list of node(F, G, Path), least F first.
cheapest_first([node(_, Cost, [Goal|Earlier])|_], _, Goal, [Goal|Earlier], Cost).
cheapest_first([node(_, Cost, [State|Earlier])|_], _, Goal, [State|Earlier], Cost) :-
    system:subsumes_term(satisfies(_), Goal),
    reached(Goal, State).
cheapest_first([Node|Frontier], Heuristic, Goal, Found, Cost) :-
    findall(Child, costed_child(Node, Heuristic, Goal, Child), Children),
    foldl(insert_by_cost, Children, Frontier, NewFrontier),
    cheapest_first(NewFrontier, Heuristic, Goal, Found, Cost).

costed_child(node(_, G, [State|Earlier]), Heuristic, Goal, node(F, NextG, [Next, State|Earlier])) :-
    step(State, Next, Cost),
    \+ member(Next, [State|Earlier]),
    estimate(Heuristic, Next, Goal, H),
    NextG is G + Cost,
    F is NextG + H.

insert_by_cost(New, [Old|Frontier], [Old|NewFrontier]) :-
    Old = node(OldF, _, _),
    New = node(NewF, _, _),
    OldF =< NewF,
    !,
    insert_by_cost(New, Frontier, NewFrontier).
insert_by_cost(New, Frontier, [New|Frontier]).

%!  a_star(+Start, +Goal, -Path, -Cost) is semidet.
%!  a_star(+Heuristic, +Start, +Goal, -Path, -Cost) is semidet.
%   A* with a closed list, for larger problems. A state is expanded again only
%   if a cheaper way to it turns up, which never happens with a consistent
%   heuristic. It gives one path: a cheapest, if the heuristic is admissible.

a_star(Start, Goal, Path, Cost) :-
    a_star(h, Start, Goal, Path, Cost).

a_star(Heuristic, Start, Goal, Path, Cost) :-
    empty_heap(Empty),
    open_path(Heuristic, Goal, 0, [], Start-0, Empty, Open),
    empty_assoc(Closed),
    a_star_loop(Open, Closed, Heuristic, Goal, Found, Least),
    reverse(Found, Path),
    Cost = Least.

% Open is a heap of paths with their costs. Closed maps each expanded state to
% the cost at which it was expanded.
a_star_loop(Open, Closed, Heuristic, Goal, Found, Cost) :-
    get_from_heap(Open, priority(_, _, Path), G, Rest),
    Path = [State|_],
    (   ( State = Goal ; system:subsumes_term(satisfies(_), Goal), reached(Goal, State) )
    ->  Found = Path,
        Cost = G
    ;   closed(State, G, Closed)
    ->  a_star_loop(Rest, Closed, Heuristic, Goal, Found, Cost)
    ;   put_assoc(State, Closed, G, NewClosed),
        findall(Next-Move, unclosed_step(State, G, NewClosed, Next, Move), Moves),
        foldl(open_path(Heuristic, Goal, G, Path), Moves, Rest, NewOpen),
        a_star_loop(NewOpen, NewClosed, Heuristic, Goal, Found, Cost)
    ).

closed(State, G, Closed) :-
    get_assoc(State, Closed, Known),
    Known =< G.

unclosed_step(State, G, Closed, Next, Move) :-
    step(State, Next, Move),
    NextG is G + Move,
    \+ closed(Next, NextG, Closed).

% Among paths of equal f, the one that looks nearest to the goal goes first.
open_path(Heuristic, Goal, G, Path, Next-Move, Open, NewOpen) :-
    estimate(Heuristic, Next, Goal, H),
    NextG is G + Move,
    F is NextG + H,
    add_to_heap(Open, priority(F, H, [Next|Path]), NextG, NewOpen).
