% games.pro: minimax and alpha-beta search, for any two-player game
%
% Load this module with  :- use_module('games.pro').  and define successors/3
% and evaluate/2. games_rules.pro describes them, and what else a game may define.

:- module(games, [minimax/5, alphabeta/5]).
:- use_module(library(apply)).
:- use_module(library(error)).
:- use_module('games_rules.pro').
:- reexport('games_trees.pro').

%!  minimax(+MaxMin, +Depth, +State, -Value, -BestChild) is det.
%   Value is that of State with MaxMin to move, looking Depth plies ahead, and
%   BestChild the first child that has it: none if the search ends at State.

minimax(MaxMin, Depth, State, Value, BestChild) :-
    player(MaxMin, Player),
    must_be(nonneg, Depth),
    minimax_value(Player, Depth, State, Best),
    Best = Value-BestChild.

minimax_value(MaxMin, Depth, State, Best) :-
    expand(MaxMin, Depth, State, Node),
    (   Node = children(Children)
    ->  Below is Depth - 1,
        foldl(minimax_child(MaxMin, Below), Children, none, Best)
    ;   Node = leaf(Value),
        Best = Value-none
    ).

minimax_child(MaxMin, Depth, Child, SoFar, Best) :-
    Opponent is -MaxMin,
    minimax_value(Opponent, Depth, Child, Value-_),
    prefer(MaxMin, SoFar, Value-Child, Best).

%!  alphabeta(+MaxMin, +Depth, +State, -Value, -BestChild) is det.
%   The same answer as minimax/5, without searching moves that cannot change it.

alphabeta(MaxMin, Depth, State, Value, BestChild) :-
    player(MaxMin, Player),
    must_be(nonneg, Depth),
    alphabeta_value(Player, Depth, State, window(-inf, inf), Best),
    Best = Value-BestChild.

% A value that lies outside the window is only a bound on the true one.
alphabeta_value(MaxMin, Depth, State, Window, Best) :-
    expand(MaxMin, Depth, State, Node),
    (   Node = children(Children)
    ->  Below is Depth - 1,
        alphabeta_children(Children, MaxMin, Below, Window, none, Best)
    ;   Node = leaf(Value),
        Best = Value-none
    ).

alphabeta_children([], _, _, _, Best, Best).
alphabeta_children([Child|Children], MaxMin, Depth, Window, SoFar, Best) :-
    Opponent is -MaxMin,
    alphabeta_value(Opponent, Depth, Child, Window, Value-_),
    prefer(MaxMin, SoFar, Value-Child, Better),
    (   narrow(MaxMin, Value, Window, Narrower)
    ->  alphabeta_children(Children, MaxMin, Depth, Narrower, Better, Best)
    ;   Best = Better
    ).
