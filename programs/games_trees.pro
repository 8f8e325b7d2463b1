% games_trees.pro: part of games.pro, which prints and draws the tree that alpha-beta searched

:- module(games_trees, [show_search/3, draw_search/4, game_tree_size/4]).
:- use_module(library(aggregate)).
:- use_module(library(apply)).
:- use_module(library(error)).
:- use_module(library(lists)).
:- use_module(library(solution_sequences)).
:- use_module('games_rules.pro').
:- use_module('mistakes.pro').
:- use_module('tables.pro').

% The deeper levels of a tree with more nodes than this are searched, but not shown.
most_nodes_shown(5000).

% In a picture with more cuts than this, each is a dot and not a whole position.
most_cuts_drawn(12).

% In a picture, a state that is written with more characters than this is cut short.
longest_label(160).

% Counting the nodes that plain minimax would visit stops here.
most_nodes_counted(1000000).

%!  show_search(+MaxMin, +Depth, +State) is det.
%   Prints the tree that alphabeta/5 searches, with each node's value or bound,
%   the chosen move, the moves that were cut, and the work that this saved.

show_search(MaxMin, Depth, State) :-
    search_diagram(text, MaxMin, Depth, State, Tree, Options),
    print_diagram(Tree, Options).

%!  draw_search(+MaxMin, +Depth, +State, +File) is det.
%   Writes the same tree to File as an SVG picture.

draw_search(MaxMin, Depth, State, File) :-
    search_diagram(picture, MaxMin, Depth, State, Tree, Options),
    system:draw_tree(Tree, File, Options).

%!  game_tree_size(+MaxMin, +Depth, +State, -Nodes) is det.
%   Nodes is the number of positions that minimax/5 visits, State included.

game_tree_size(MaxMin, Depth, State, Nodes) :-
    player(MaxMin, Player),
    must_be(nonneg, Depth),
    aggregate_all(count, minimax_node(Player, Depth, State), Nodes).

% Succeeds once for each node.
minimax_node(_, _, _).
minimax_node(MaxMin, Depth, State) :-
    Depth > 0,
    expand(MaxMin, Depth, State, children(Children)),
    Opponent is -MaxMin,
    Below is Depth - 1,
    member(Child, Children),
    minimax_node(Opponent, Below, Child).

% -------------------------------------------------------- Recording the search

%!  record(+MaxMin, +Depth, +State, +Window, -Record) is det.
%   Searches as alphabeta/5 does. Record is searched(State, Value, Bound, Records),
%   where Records has one such term, or cut(Child), for each child. Bound is
%   exact, at_least or at_most.

record(MaxMin, Depth, State, Window, searched(State, Value, Bound, Records)) :-
    expand(MaxMin, Depth, State, Node),
    (   Node = children(Children)
    ->  Below is Depth - 1,
        record_children(Children, MaxMin, Below, Window, Records),
        foldl(better_record(MaxMin), Records, none, Value-_),
        bound(MaxMin, Value, Records, Bound)
    ;   Node = leaf(Value),
        Bound = exact,
        Records = []
    ).

record_children([], _, _, _, []).
record_children([Child|Children], MaxMin, Depth, Window, [Record|Records]) :-
    Opponent is -MaxMin,
    record(Opponent, Depth, Child, Window, Record),
    Record = searched(_, Value, _, _),
    (   narrow(MaxMin, Value, Window, Narrower)
    ->  record_children(Children, MaxMin, Depth, Narrower, Records)
    ;   findall(cut(Rest), member(Rest, Children), Records)
    ).

better_record(MaxMin, Record, SoFar, Best) :-
    (   Record = searched(_, Value, _, _)
    ->  prefer(MaxMin, SoFar, Value-Record, Best)
    ;   Best = SoFar
    ).

% The player to move might do better than Value if a child was cut or might
% itself be better, and might do worse if no child is sure to give Value.
bound(MaxMin, Value, Records, Bound) :-
    bounds(MaxMin, OrBetter, OrWorse),
    (   ( memberchk(cut(_), Records) ; memberchk(searched(_, _, OrBetter, _), Records) )
    ->  Bound = OrBetter
    ;   member(searched(_, Sure, exact, _), Records),
        Sure =:= Value
    ->  Bound = exact
    ;   Bound = OrWorse
    ).

bounds( 1, at_least, at_most).
bounds(-1, at_most, at_least).

% Node is in the tree Record, Level plies below its root.
recorded_node(Record, 0, Record).
recorded_node(searched(_, _, _, Records), Level, Node) :-
    member(Record, Records),
    recorded_node(Record, Below, Node),
    Level is Below + 1.

% --------------------------------------------------------- Making the diagram

%!  search_diagram(+Medium, +MaxMin, +Depth, +State, -Tree, -Options) is det.
%   Tree and Options describe the search to the tree drawer, for text or a picture.

search_diagram(Medium, MaxMin, Depth, State, Tree, [levels(Names), caption(Caption)]) :-
    player(MaxMin, Player),
    must_be(nonneg, Depth),
    record(Player, Depth, State, window(-inf, inf), Record),
    findall(Level, recorded_node(Record, Level, _), Levels),
    max_list(Levels, Deepest),
    deepest_shown(Levels, Deepest, Shown),
    look(Medium, Record, Look),
    root_diagram(Look, Player, Shown, Record, Tree),
    findall(Name, ( between(0, Shown, Level), level_name(Player, Level, Name) ), Names),
    work_done(Player, Depth, Record, Work),
    (   Shown < Deepest
    ->  format(atom(Caption), "~w~nOnly the first ~d of ~d plies are shown.", [Work, Shown, Deepest])
    ;   Caption = Work
    ).

deepest_shown(Levels, Deepest, Shown) :-
    most_nodes_shown(Most),
    msort(Levels, Sorted),
    (   nth0(Most, Sorted, FirstLeftOut)
    ->  Shown is max(1, FirstLeftOut - 1)
    ;   Shown = Deepest
    ).

look(text, _, text).
look(picture, Record, Look) :-
    aggregate_all(count, recorded_node(Record, _, cut(_)), Cuts),
    most_cuts_drawn(Most),
    (   Cuts =< Most -> Look = picture ; Look = crowded_picture ).

level_name(MaxMin, Level, Name) :-
    (   MaxMin * (-1) ^ Level > 0 -> Name = 'MAX' ; Name = 'MIN' ).

work_done(MaxMin, Depth, Record, Text) :-
    aggregate_all(count, recorded_node(Record, _, searched(_, _, _, _)), Visited),
    Record = searched(State, _, _, _),
    most_nodes_counted(Most),
    aggregate_all(count, limit(Most, minimax_node(MaxMin, Depth, State)), All),
    (   All < Most -> Roughly = '' ; Roughly = 'at least ' ),
    format(atom(Text), "Nodes visited: ~D by alpha-beta, ~w~D by plain minimax.", [Visited, Roughly, All]).

% The chosen move leads to the first child that has the root's value.
root_diagram(Look, MaxMin, Plies, Record, tree(Label, Attributes, Trees)) :-
    diagram(Look, Plies, Record, tree(Label, Attributes, Plain)),
    Record = searched(_, _, _, Records),
    (   foldl(better_record(MaxMin), Records, none, _-Best),
        nth1(Place, Records, Child),
        Child == Best
    ->  nth1(Place, Plain, tree(Text, Marks, Below), Others),
        nth1(Place, Trees, tree(Text, [branch(chosen), style(highlight)|Marks], Below), Others)
    ;   Trees = Plain
    ).

diagram(crowded_picture, _, cut(_), tree('', [branch(cut), style(faded)], [])) :-
    !.
diagram(Look, _, cut(State), tree(Label, [branch(cut), style(faded)|Grid], [])) :-
    !,
    appearance(Look, State, Label, Grid).
diagram(Look, Plies, searched(State, Value, Bound, Records), tree(Label, [note(Note)|Grid], Trees)) :-
    appearance(Look, State, Label, Grid),
    value_note(Look, State, Bound, Value, Note),
    (   Plies > 0
    ->  Fewer is Plies - 1,
        maplist(diagram(Look, Fewer), Records, Trees)
    ;   Trees = []
    ).

appearance(Look, State, Label, Attributes) :-
    (   picture(State, Rows)
    ->  ( grid_text(Rows, Label) -> true ; not_a_grid(State, Rows) ),
        Attributes = [grid(Rows)]
    ;   term_text(State, Text),
        longest_label(Longest),
        (   Look \== text, sub_atom(Text, 0, Longest, After, Start), After > 0
        ->  atom_concat(Start, ' ...', Label)
        ;   Label = Text
        ),
        Attributes = []
    ).

% A picture need not repeat a leaf that is its own value.
value_note(Look, State, Bound, Value, Note) :-
    signs(Bound, InText, InPicture),
    (   Look == text -> atomic_list_concat([InText, Value], Note)
    ;   Bound-State == exact-Value -> Note = ''
    ;   atomic_list_concat([InPicture, Value], Note)
    ).

signs(exact,    '= ',  '').
signs(at_least, '>= ', '\x2265\ ').
signs(at_most,  '<= ', '\x2264\ ').

% In a Prolog that has no tree drawer, an indented list will do.
print_diagram(Tree, Options) :-
    (   predicate_property(system:print_tree(_, _), defined)
    ->  system:print_tree(Tree, Options)
    ;   Options = [levels(Names), caption(Caption)],
        print_outline(Names, '', Tree),
        format("~w~n", [Caption])
    ).

print_outline([Name|Names], Indent, tree(Label, Attributes, Trees)) :-
    format("~w~w ~w", [Indent, Name, Label]),
    forall(( member(Mark, [note(Text), branch(Text)]), memberchk(Mark, Attributes) ), format("  ~w", [Text])),
    nl,
    atom_concat(Indent, '   ', Deeper),
    maplist(print_outline(Names, Deeper), Trees).
