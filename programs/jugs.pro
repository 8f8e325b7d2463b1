% jugs.pro: the water jugs problem, for blind and best-first search
%
% There are two unmarked jugs, a tap and a drain. How do you measure 2 gallons?
% A state is jugs(Large, Small), the gallons in each. Try
%
%   ?- bfs(jugs(0,0), jugs(2,0), Path).
%   ?- compare_searches(jugs(0,0), jugs(2,0)).
%   ?- draw_frontier(bfs, jugs(0,0), jugs(2,0), 'bfs.svg').

:- use_module('search.pro').

%!  capacity(?Jug, ?Gallons) is nondet.
%   Edit these facts, or retract and assert them, for other jugs.

:- dynamic capacity/2.
:- retractall(capacity(_, _)).

capacity(large, 4).
capacity(small, 3).

%!  move(+State, -Next) is nondet.
%   The conditions ensure that each move changes the state, and that no two
%   moves do the same thing.

move(jugs(Large, Small), jugs(Full, Small)) :-      % fill the large jug
    capacity(large, Full),
    Large < Full.
move(jugs(Large, Small), jugs(Large, Full)) :-      % fill the small jug
    capacity(small, Full),
    Small < Full.
move(jugs(Large, Small), jugs(0, Small)) :-         % empty the large jug
    Large > 0.
move(jugs(Large, Small), jugs(Large, 0)) :-         % empty the small jug
    Small > 0.
move(jugs(Large, Small), jugs(Full, Left)) :-       % top up the large from the small
    capacity(large, Full),
    Large < Full,
    Left is Large + Small - Full,
    Left >= 0.
move(jugs(Large, Small), jugs(Left, Full)) :-       % top up the small from the large
    capacity(small, Full),
    Small < Full,
    Left is Large + Small - Full,
    Left >= 0.
move(jugs(Large, Small), jugs(All, 0)) :-           % pour all of the small into the large
    Small > 0,
    capacity(large, Full),
    All is Large + Small,
    All < Full.
move(jugs(Large, Small), jugs(0, All)) :-           % pour all of the large into the small
    Large > 0,
    capacity(small, Full),
    All is Large + Small,
    All < Full.

%!  heuristic(+State, +Goal, -Value) is det.
%   Minus half the summed differences, so that higher is closer and a goal is 0.

heuristic(jugs(Large, Small), jugs(GoalLarge, GoalSmall), Value) :-
    Value is -(abs(Large - GoalLarge) + abs(Small - GoalSmall)) / 2.

% This problem has none of these. The clauses replace those of an earlier one.

move(_, _, _) :- fail.
h(_, _, _) :- fail.
h_count(_, _, _) :- fail.
state_picture(_, _) :- fail.
