% puzzle8.pro: the 8-puzzle, a problem large enough to need A* with a closed list
%
% A state is tiles(A,B,C, D,E,F, G,H,I), by rows, with 0 for the gap. Of the
% 362,880 arrangements, half can be reached from any one. Try
%
%   ?- initial_state(Start), goal_state(Goal), a_star(Start, Goal, Path, _), show_path(Path).

:- use_module('search.pro').

%!  initial_state(-State) is det.
%!  goal_state(-State) is det.

initial_state(tiles(0,2,5, 3,6,4, 7,8,1)).

goal_state(tiles(0,1,2, 3,4,5, 6,7,8)).

%!  move(+State, -Next) is nondet.
%   The gap moves right, left, down or up.

move(State, Next) :- gap_right(State, Next).
move(State, Next) :- gap_right(Next, State).
move(State, Next) :- gap_down(State, Next).
move(State, Next) :- gap_down(Next, State).

gap_right(tiles(0,B,C, D,E,F, G,H,I), tiles(B,0,C, D,E,F, G,H,I)).
gap_right(tiles(A,0,C, D,E,F, G,H,I), tiles(A,C,0, D,E,F, G,H,I)).
gap_right(tiles(A,B,C, 0,E,F, G,H,I), tiles(A,B,C, E,0,F, G,H,I)).
gap_right(tiles(A,B,C, D,0,F, G,H,I), tiles(A,B,C, D,F,0, G,H,I)).
gap_right(tiles(A,B,C, D,E,F, 0,H,I), tiles(A,B,C, D,E,F, H,0,I)).
gap_right(tiles(A,B,C, D,E,F, G,0,I), tiles(A,B,C, D,E,F, G,I,0)).

gap_down(tiles(0,B,C, D,E,F, G,H,I), tiles(D,B,C, 0,E,F, G,H,I)).
gap_down(tiles(A,0,C, D,E,F, G,H,I), tiles(A,E,C, D,0,F, G,H,I)).
gap_down(tiles(A,B,0, D,E,F, G,H,I), tiles(A,B,F, D,E,0, G,H,I)).
gap_down(tiles(A,B,C, 0,E,F, G,H,I), tiles(A,B,C, G,E,F, 0,H,I)).
gap_down(tiles(A,B,C, D,0,F, G,H,I), tiles(A,B,C, D,H,F, G,0,I)).
gap_down(tiles(A,B,C, D,E,0, G,H,I), tiles(A,B,C, D,E,I, G,H,0)).

%!  h(+State, +Goal, -Moves) is det.
%   The Manhattan distance: the sum of the rows and columns that lie between
%   each tile and its place.

h(State, Goal, Moves) :-
    tile_distances(State, Goal, Distances),
    sum_list(Distances, Moves).

%!  h_count(+State, +Goal, -Count) is det.
%   The number of tiles out of place.

h_count(State, Goal, Count) :-
    tile_distances(State, Goal, Distances),
    length(Distances, Count).

%!  heuristic(+State, +Goal, -Value) is det.
%   The Manhattan distance for hill/3 and best/3, to which higher is closer.

heuristic(State, Goal, Value) :-
    tile_distances(State, Goal, Distances),
    sum_list(Distances, Moves),
    Value is -Moves.

% Distances has a number for each tile that is out of place.
tile_distances(State, Goal, Distances) :-
    State = tiles(_,_,_, _,_,_, _,_,_),
    findall(Distance, tile_distance(State, Goal, Distance), Distances).

tile_distance(State, Goal, Distance) :-
    arg(Square, State, Tile),
    Tile =\= 0,
    once(arg(Home, Goal, Tile)),
    Square =\= Home,
    Distance is abs((Square - 1) // 3 - (Home - 1) // 3) + abs((Square - 1) mod 3 - (Home - 1) mod 3).

%!  state_picture(+State, -Rows) is det.

state_picture(tiles(A,B,C, D,E,F, G,H,I), Rows) :-
    maplist(maplist(tile_picture), [[A,B,C], [D,E,F], [G,H,I]], Rows).

tile_picture(Tile, Picture) :-
    (   Tile =:= 0 -> Picture = '' ; Picture = Tile ).

% This problem has no costs. The clause replaces those of an earlier one.

move(_, _, _) :- fail.
