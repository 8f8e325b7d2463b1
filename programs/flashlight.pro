% flashlight.pro: four people cross a bridge with one light, for comparing two heuristics
%
% They cross one or two at a time, with the light, at the slower one's pace. A
% person is known by the minutes that they need. A state is
% bridge(Left, Right, Side): the people on each bank in ascending order, and the
% side that has the light. Try
%
%   ?- initial_state(Start), goal_state(Goal), algorithm_a(Start, Goal, Path, Minutes).

:- use_module('search.pro').

%!  walkers(?Minutes) is det.
%   Edit this fact, or retract and assert it, for other people.

:- dynamic walkers/1.
:- retractall(walkers(_)).

walkers([1, 2, 5, 10]).

%!  initial_state(-State) is det.
%!  goal_state(-State) is det.
%   Everyone starts on the left, and must end on the right.

initial_state(bridge(Everyone, [], left)) :-
    walkers(Walkers),
    msort(Walkers, Everyone).

goal_state(bridge([], Everyone, right)) :-
    initial_state(bridge(Everyone, [], left)).

%!  move(+State, -Next, -Minutes) is nondet.
%   Single walkers come first, then pairs.

move(bridge(Left, Right, left), bridge(NewLeft, NewRight, right), Minutes) :-
    crossing(Left, Right, NewLeft, NewRight, Minutes).
move(bridge(Left, Right, right), bridge(NewLeft, NewRight, left), Minutes) :-
    crossing(Right, Left, NewRight, NewLeft, Minutes).

crossing(Near, Far, NewNear, NewFar, Minutes) :-
    between(1, 2, Size),
    length(Party, Size),
    split_party(Near, Party, NewNear),
    max_list(Party, Minutes),
    append(Party, Far, Arrived),
    msort(Arrived, NewFar).

%!  split_party(+People, ?Party, -Others) is nondet.
%   Party is some of People, in the same order, and Others is the rest.

split_party(People, [], People).
split_party([Person|People], [Person|Party], Others) :-
    split_party(People, Party, Others).
split_party([Other|People], [Person|Party], [Other|Others]) :-
    split_party(People, [Person|Party], Others).

%!  h_count(+State, +Goal, -Count) is det.
%   The number of people out of place.

h_count(State, Goal, Count) :-
    out_of_place(State, Goal, OnLeft, OnRight),
    length(OnLeft, LeftCount),
    length(OnRight, RightCount),
    Count is LeftCount + RightCount.

%!  h(+State, +Goal, -Minutes) is det.
%   The time that those out of place would need if the light never had to come
%   back: on each side they pair up from the slowest down.

h(State, Goal, Minutes) :-
    out_of_place(State, Goal, OnLeft, OnRight),
    paired_time(OnLeft, LeftMinutes),
    paired_time(OnRight, RightMinutes),
    Minutes is LeftMinutes + RightMinutes.

paired_time(People, Minutes) :-
    sort(0, @>=, People, SlowestFirst),
    sum_of_pairs(SlowestFirst, Minutes).

sum_of_pairs([Slower, _Faster|People], Minutes) :-
    !,
    sum_of_pairs(People, Rest),
    Minutes is Slower + Rest.
sum_of_pairs(AtMostOne, Minutes) :-
    sum_list(AtMostOne, Minutes).

out_of_place(bridge(Left, Right, _), bridge(GoalLeft, GoalRight, _), OnLeft, OnRight) :-
    not_wanted(Left, GoalLeft, OnLeft),
    not_wanted(Right, GoalRight, OnRight).

% Unlike subtract/3, this is right when two people need the same time.
not_wanted([], _, []).
not_wanted([Person|People], Wanted, Others) :-
    (   select(Person, Wanted, StillWanted)
    ->  not_wanted(People, StillWanted, Others)
    ;   Others = [Person|Rest],
        not_wanted(People, Wanted, Rest)
    ).

% This problem has none of these. The clauses replace those of an earlier one.

move(_, _) :- fail.
heuristic(_, _, _) :- fail.
state_picture(_, _) :- fail.
