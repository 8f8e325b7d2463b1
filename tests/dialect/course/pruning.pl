% Alpha-beta evaluates only the leaves that it must, and show_search/3 records that same search with true bounds.

:- use_module('../../../programs/games.pro').
:- dynamic evaluated/1.

successors(Tree, _, Children) :- ( is_list(Tree) -> Children = Tree ; Children = [] ).
evaluate(Leaf, Leaf) :- assertz(evaluated(Leaf)).

main :-
    leaves(alphabeta(+1, 3, [[[2,3], [5,9]], [[0], [7,4]], [[2,1], [5,6]]], _, _), Luger),
    format("Luger's tree: ~w~n", [Luger]),
    leaves(alphabeta(+1, 2, [[3], [3,1]], _, _), Equal),
    format("alpha equal to beta cuts: ~w~n", [Equal]),
    aggregate_all(count,
                  ( between(1, 200, Seed), tree(4, Tree, Seed, _), member(MaxMin, [1, -1]), agree(MaxMin, Tree) ),
                  Count),
    format("minimax, alpha-beta and the recorded tree agree in ~d of 400 searches~n", [Count]).

leaves(Search, Leaves) :-
    retractall(evaluated(_)),
    call(Search),
    findall(Leaf, evaluated(Leaf), Leaves).

agree(MaxMin, Tree) :-
    minimax(MaxMin, 9, Tree, Value, Best),
    leaves(alphabeta(MaxMin, 9, Tree, Value, Best), Leaves),
    leaves(games_trees:record(MaxMin, 9, Tree, window(-inf, inf), Record), Leaves),
    Record = searched(_, Value, exact, _),
    forall(games_trees:recorded_node(Record, Level, searched(State, Shown, Bound, _)),
           ( Player is MaxMin * (-1) ^ Level,
             minimax(Player, 9, State, True, _),
             holds(Bound, True, Shown)
           )).

holds(exact, True, Shown) :- True =:= Shown.
holds(at_least, True, Shown) :- True >= Shown.
holds(at_most, True, Shown) :- True =< Shown.

% A tree with up to three children a node and leaves from 0 to 5, so that ties are common.
tree(0, Leaf) --> !, roll(6, Leaf).
tree(Depth, Trees) -->
    roll(3, Extra),
    { length(Others, Extra), Trees = [_|Others], Below is Depth - 1 },
    foldl(tree(Below), Trees).

roll(Sides, Number, Seed, Next) :-
    Next is (Seed * 48271) mod 2147483647,
    Number is Next // 7 mod Sides.
