% jugscost.pro: the water jugs problem where moving water has a cost, for Algorithm A
%
% A state is jugs(Large, Small), as in jugs.pro. A move costs the gallons that
% it fills, pours or empties. Try
%
%   ?- algorithm_a(jugs(0,0), jugs(2,0), Path, Cost).
%   ?- admissible(h, jugs(0,0), jugs(2,0)).

:- use_module('search.pro').

%!  capacity(?Jug, ?Gallons) is nondet.
%   Edit these facts, or retract and assert them, for other jugs.

:- dynamic capacity/2.
:- retractall(capacity(_, _)).

capacity(large, 4).
capacity(small, 3).

%!  move(+State, -Next, -Gallons) is nondet.
%   The conditions ensure that each move changes the state, and that no two
%   moves do the same thing.

move(jugs(Large, Small), jugs(Full, Small), Gallons) :-     % fill the large jug
    capacity(large, Full),
    Gallons is Full - Large,
    Gallons > 0.
move(jugs(Large, Small), jugs(Large, Full), Gallons) :-     % fill the small jug
    capacity(small, Full),
    Gallons is Full - Small,
    Gallons > 0.
move(jugs(Large, Small), jugs(0, Small), Large) :-          % empty the large jug
    Large > 0.
move(jugs(Large, Small), jugs(Large, 0), Small) :-          % empty the small jug
    Small > 0.
move(jugs(Large, Small), jugs(Full, Left), Gallons) :-      % top up the large from the small
    capacity(large, Full),
    Gallons is Full - Large,
    Gallons > 0,
    Left is Small - Gallons,
    Left >= 0.
move(jugs(Large, Small), jugs(Left, Full), Gallons) :-      % top up the small from the large
    capacity(small, Full),
    Gallons is Full - Small,
    Gallons > 0,
    Left is Large - Gallons,
    Left >= 0.
move(jugs(Large, Small), jugs(All, 0), Small) :-            % pour all of the small into the large
    Small > 0,
    capacity(large, Full),
    All is Large + Small,
    All < Full.
move(jugs(Large, Small), jugs(0, All), Large) :-            % pour all of the large into the small
    Large > 0,
    capacity(small, Full),
    All is Large + Small,
    All < Full.

%!  h(+State, +Goal, -Gallons) is det.
%   Half the summed differences, since pouring one gallon can mend both jugs by one.

h(jugs(Large, Small), jugs(GoalLarge, GoalSmall), Gallons) :-
    Gallons is (abs(Large - GoalLarge) + abs(Small - GoalSmall)) / 2.

%!  heuristic(+State, +Goal, -Value) is det.
%   The same estimate for hill/3 and best/3, to which higher is closer.

heuristic(jugs(Large, Small), Goal, Value) :-
    h(jugs(Large, Small), Goal, Gallons),
    Value is -Gallons.

% This problem has none of these. The clauses replace those of an earlier one.

move(_, _) :- fail.
h_count(_, _, _) :- fail.
state_picture(_, _) :- fail.
