% luger.pro: the small game tree from Luger's textbook, for tracing minimax and alpha-beta
%
% A state is a list of the states that can be moved to, or a leaf's value. Try
%
%   ?- example_tree(Tree), alphabeta(+1, 3, Tree, Value, Best).
%   ?- example_tree(Tree), show_search(+1, 3, Tree).
%   ?- example_tree(Tree), draw_search(+1, 3, Tree, 'luger.svg').

:- use_module('games.pro').

%!  example_tree(-Tree) is det.
%   MAX moves at the root.

example_tree([[[2,3], [5,9]], [[0], [7,4]], [[2,1], [5,6]]]).

%!  successors(+Tree, +MaxMin, -Children) is det.

successors(Tree, _MaxMin, Children) :-
    (   is_list(Tree) -> Children = Tree ; Children = [] ).

%!  evaluate(+Tree, -Value) is det.
%   A leaf is its own value. Nothing is known about a tree that the search was
%   too shallow to finish, so that counts as even.

evaluate(Tree, Value) :-
    (   number(Tree) -> Value = Tree ; Value = 0 ).

% This game has none of these. The clauses replace those of an earlier one.

won(_, _) :- fail.
state_picture(_, _) :- fail.
