% search_show.pro: part of search.pro, which prints paths and draws state spaces

:- module(search_show, [show_path/1, draw_states/3]).
:- use_module(library(apply)).
:- use_module(library(error)).
:- use_module(library(lists)).
:- use_module('search_problem.pro').
:- use_module('search_space.pro').
:- use_module('tables.pro').

%!  show_path(+Path) is det.
%   Prints each state of Path, with the cost of the move to it, the total so far,
%   and its picture if it has one.

show_path(Path) :-
    must_be(list, Path),
    (   Path = [Start|Later]
    ->  picture_text(Start, Picture),
        step_rows(Later, Start, 1, 0, Rows),
        print_table([right(step), left(state), right(cost), right(total), left('')],
                    [[0, Start, '', 0, Picture]|Rows])
    ;   domain_error(non_empty_list, Path)
    ).

step_rows([], _, _, _, []).
step_rows([State|Later], Previous, Number, SoFar, [[Number, State, Cost, Total, Picture]|Rows]) :-
    picture_text(State, Picture),
    move_cost(Previous, State, Cost),
    Total is SoFar + Cost,
    NextNumber is Number + 1,
    step_rows(Later, State, NextNumber, Total, Rows).

picture_text(State, Text) :-
    (   picture_of(State, Rows) -> grid_text(Rows, Text) ; Text = '' ).

%!  draw_states(+Start, +Path, +File) is det.
%   Writes an SVG picture of the states that are reachable from Start, one row
%   for each distance, and of the moves between them. Path, which may be [], is
%   marked with its costs.

draw_states(Start, Path, File) :-
    path_cost(Path, Cost),
    state_layers(Start, drawn_states, Layers),
    append(Layers, States),
    forall(member(State, Path), must_be(oneof(States), State)),
    maplist(maplist(vertex(Path)), Layers, Vertices),
    moves_from(States, Moves),
    findall(From-To, member(move(From, To, _), Moves), Pairs),
    sort(Pairs, Distinct),
    maplist(arrow(Path), Distinct, Arrows),
    caption(States, Distinct, Path, Cost, Caption),
    system:draw_graph(Vertices, Arrows, File, [caption(Caption)]).

vertex(Path, State, vertex(State, [style(Style)|Picture])) :-
    (   last(Path, State) -> Style = success
    ;   memberchk(State, Path) -> Style = highlight
    ;   Style = plain
    ),
    (   picture_of(State, Rows) -> Picture = [grid(Rows)] ; Picture = [] ).

arrow(Path, From-To, arrow(From, To, Attributes)) :-
    (   nextto(From, To, Path)
    ->  move_cost(From, To, Cost),
        Attributes = [branch(chosen), edge(Cost)]
    ;   Attributes = []
    ).

caption(States, Moves, Path, Cost, Caption) :-
    length(States, StateCount),
    length(Moves, MoveCount),
    format(atom(Space), "~D states and ~D moves.", [StateCount, MoveCount]),
    (   Path = [_|Later]
    ->  length(Later, Length),
        format(atom(Caption), "~w The marked path has length ~D and cost ~w.", [Space, Length, Cost])
    ;   Caption = Space
    ).
