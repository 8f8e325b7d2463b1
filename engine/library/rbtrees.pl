% Red-black trees: tables from keys to values, in the standard order of the keys.
%
% A table is rb(Tree), and a tree is `nil` or node(Colour, Left, Key, Value, Right). No red node has a red child, and
% every path down from a node passes the same number of black ones, so no path is more than twice as long as another.
% Insertion mends a red child of a red node by Okasaki's rotation. Deletion passes up the news that a subtree has lost
% a black node, until a rotation or a change of colour makes that good.

:- module(rbtrees,
          [ rb_new/1, rb_empty/1, is_rbtree/1, list_to_rbtree/2, ord_list_to_rbtree/2, rb_lookup/3, rb_in/3, rb_min/3,
            rb_max/3, rb_next/4, rb_previous/4, rb_insert/4, rb_insert_new/4, rb_update/4, rb_update/5, rb_apply/4,
            rb_delete/3, rb_delete/4, rb_del_min/4, rb_del_max/4, rb_visit/2, rb_keys/2, rb_size/2, rb_fold/4, rb_map/2,
            rb_map/3, rb_partial_map/4, rb_clone/3
          ]).

:- meta_predicate rb_apply(+, +, 2, -), rb_fold(3, +, +, -), rb_map(+, 1), rb_map(+, 2, -), rb_partial_map(+, +, 2, -).

%!  rb_new(-Table) is det.
%   Table is an empty red-black tree.

rb_new(rb(nil)).

%!  rb_empty(?Table) is semidet.
%   Table has no keys.

rb_empty(rb(nil)).

root(Table, Tree) :-
    (   var(Table)
    ->  instantiation_error(Table)
    ;   Table = rb(Root)
    ->  Tree = Root
    ;   type_error(rbtree, Table)
    ).

%!  is_rbtree(@Term) is semidet.
%   Term is a red-black tree that is balanced and in order.

is_rbtree(Term) :-
    nonvar(Term),
    Term = rb(Tree),
    black_height(Tree, red, _),
    rb_keys(Term, Keys),
    is_ordset(Keys).

black_height(Tree, Above, Height) :-
    nonvar(Tree),
    (   Tree = node(Colour, Left, _, _, Right)
    ->  ( Colour == black -> Own = 1 ; Colour == red, Above == black, Own = 0 ),
        black_height(Left, Colour, Below),
        black_height(Right, Colour, Below),
        Height is Below + Own
    ;   Tree == nil,
        Height = 0
    ).

%!  list_to_rbtree(+Pairs, -Table) is det.
%   Table has the Key-Value pairs of a list. Of pairs with the same key, the first counts.

list_to_rbtree(Pairs, rb(Tree)) :-
    keysort(Pairs, Sorted),
    sort(1, @<, Sorted, Distinct),
    length(Distinct, Count),
    Full is msb(Count + 1),
    build(Count, Full, Tree, Distinct, []).

% A tree of the next Count pairs. The levels that are Full are black, and the one below them is red.
build(Count, Full, Tree) -->
    (   { Count =:= 0 }
    ->  { Tree = nil }
    ;   { ( Full > 0 -> Colour = black ; Colour = red ),
          Tree = node(Colour, Left, Key, Value, Right),
          Before is (Count - 1) // 2,
          After is Count - 1 - Before,
          Below is Full - 1
        },
        build(Before, Below, Left),
        [Key-Value],
        build(After, Below, Right)
    ).

%!  ord_list_to_rbtree(+Pairs, -Table) is det.
%   As list_to_rbtree/2, for pairs that are in the order of their keys.

ord_list_to_rbtree(Pairs, Table) :-
    list_to_rbtree(Pairs, Table).


% Looking up

%!  rb_lookup(+Key, -Value, +Table) is semidet.
%   Key has Value in Table.

rb_lookup(Key, Value, Table) :-
    root(Table, Tree),
    lookup(Tree, Key, Value).

lookup(node(_, Left, Here, Found, Right), Key, Value) :-
    (   Key @< Here
    ->  lookup(Left, Key, Value)
    ;   Key @> Here
    ->  lookup(Right, Key, Value)
    ;   Value = Found
    ).

%!  rb_in(?Key, ?Value, +Table) is nondet.
%   Key has Value in Table, for each key in order.

rb_in(Key, Value, Table) :-
    root(Table, Tree),
    entry(Tree, Key, Value).

entry(node(_, Left, Here, Found, Right), Key, Value) :-
    (   entry(Left, Key, Value)
    ;   Key = Here,
        Value = Found
    ;   entry(Right, Key, Value)
    ).

%!  rb_min(+Table, -Key, -Value) is semidet.
%   Key is the least key, and has Value.

rb_min(Table, Key, Value) :-
    root(Table, Tree),
    least(Tree, Key-Value).

least(node(_, Left, Key, Value, _), Pair) :-
    ( Left == nil -> Pair = Key-Value ; least(Left, Pair) ).

%!  rb_max(+Table, -Key, -Value) is semidet.
%   Key is the greatest key, and has Value.

rb_max(Table, Key, Value) :-
    root(Table, Tree),
    greatest(Tree, Key-Value).

greatest(node(_, _, Key, Value, Right), Pair) :-
    ( Right == nil -> Pair = Key-Value ; greatest(Right, Pair) ).

%!  rb_next(+Table, +Key, -Next, -Value) is semidet.
%   Next is the key after Key, which is in Table, and has Value.

rb_next(Table, Key, Next, Value) :-
    root(Table, Tree),
    neighbours(Tree, Key, none, none, _, Next-Value).

%!  rb_previous(+Table, +Key, -Previous, -Value) is semidet.
%   Previous is the key before Key, which is in Table, and has Value.

rb_previous(Table, Key, Previous, Value) :-
    root(Table, Tree),
    neighbours(Tree, Key, none, none, Previous-Value, _).

% Below and Above are the nearest pairs on either side of Key that have been passed on the way down.
neighbours(node(_, Left, Here, Value, Right), Key, Below, Above, Previous, Next) :-
    (   Key @< Here
    ->  neighbours(Left, Key, Below, Here-Value, Previous, Next)
    ;   Key @> Here
    ->  neighbours(Right, Key, Here-Value, Above, Previous, Next)
    ;   ( Left == nil -> Previous = Below ; greatest(Left, Previous) ),
        ( Right == nil -> Next = Above ; least(Right, Next) )
    ).


% Adding and changing

%!  rb_insert(+Table, +Key, ?Value, -NewTable) is det.
%   NewTable is Table with Value for Key, in place of any that it had.

rb_insert(Table, Key, Value, NewTable) :-
    insert_at_root(Table, Key, Value, replace, NewTable).

%!  rb_insert_new(+Table, +Key, ?Value, -NewTable) is semidet.
%   As rb_insert/4, but fails if Table has Key.

rb_insert_new(Table, Key, Value, NewTable) :-
    insert_at_root(Table, Key, Value, fail, NewTable).

insert_at_root(Table, Key, Value, IfPresent, rb(NewTree)) :-
    root(Table, Tree),
    insert(Tree, Key, Value, IfPresent, Grown),
    paint(Grown, black, NewTree).

paint(nil, _, nil).
paint(node(_, Left, Key, Value, Right), Colour, node(Colour, Left, Key, Value, Right)).

insert(nil, Key, Value, _, node(red, nil, Key, Value, nil)).
insert(node(Colour, Left, Here, Old, Right), Key, Value, IfPresent, Tree) :-
    (   Key @< Here
    ->  insert(Left, Key, Value, IfPresent, NewLeft),
        balance(Colour, NewLeft, Here, Old, Right, Tree)
    ;   Key @> Here
    ->  insert(Right, Key, Value, IfPresent, NewRight),
        balance(Colour, Left, Here, Old, NewRight, Tree)
    ;   IfPresent == replace,
        Tree = node(Colour, Left, Key, Value, Right)
    ).

% A black node with a red child and grandchild becomes a red node with two black children.
balance(red, Left, Key, Value, Right, node(red, Left, Key, Value, Right)).
balance(black, Left, Key, Value, Right, Tree) :-
    (   (   Left = node(red, node(red, A, K1, V1, B), K2, V2, C), K3 = Key, V3 = Value, D = Right
        ;   Left = node(red, A, K1, V1, node(red, B, K2, V2, C)), K3 = Key, V3 = Value, D = Right
        ;   Right = node(red, node(red, B, K2, V2, C), K3, V3, D), K1 = Key, V1 = Value, A = Left
        ;   Right = node(red, B, K2, V2, node(red, C, K3, V3, D)), K1 = Key, V1 = Value, A = Left
        )
    ->  Tree = node(red, node(black, A, K1, V1, B), K2, V2, node(black, C, K3, V3, D))
    ;   Tree = node(black, Left, Key, Value, Right)
    ).

%!  rb_update(+Table, +Key, ?Value, -NewTable) is semidet.
%   As rb_insert/4, but fails unless Table has Key.

rb_update(Table, Key, Value, NewTable) :-
    rb_update(Table, Key, _, Value, NewTable).

%!  rb_update(+Table, +Key, ?Old, ?New, -NewTable) is semidet.
%   Key has the value Old in Table, and New in NewTable.

rb_update(Table, Key, Old, New, rb(NewTree)) :-
    root(Table, Tree),
    update(Tree, Key, Old, New, NewTree).

update(node(Colour, Left, Here, Value, Right), Key, Old, New, Tree) :-
    (   Key @< Here
    ->  Tree = node(Colour, NewLeft, Here, Value, Right),
        update(Left, Key, Old, New, NewLeft)
    ;   Key @> Here
    ->  Tree = node(Colour, Left, Here, Value, NewRight),
        update(Right, Key, Old, New, NewRight)
    ;   Old = Value,
        Tree = node(Colour, Left, Here, New, Right)
    ).

%!  rb_apply(+Table, +Key, :Goal, -NewTable) is semidet.
%   As rb_update/5, where call(Goal, Old, New) gives the new value.

rb_apply(Table, Key, Goal, NewTable) :-
    rb_update(Table, Key, Old, New, NewTable),
    call(Goal, Old, New).


% Deleting

%!  rb_delete(+Table, +Key, -NewTable) is semidet.
%   NewTable is Table without Key, which it has.

rb_delete(Table, Key, NewTable) :-
    rb_delete(Table, Key, _, NewTable).

%!  rb_delete(+Table, +Key, -Value, -NewTable) is semidet.
%   As rb_delete/3, and Key had Value.

rb_delete(Table, Key, Value, rb(NewTree)) :-
    root(Table, Tree),
    remove(Tree, Key, Value, Shrunk, _),
    paint(Shrunk, black, NewTree).

%!  rb_del_min(+Table, -Key, -Value, -NewTable) is semidet.
%   NewTable is Table without its least key, which had Value.

rb_del_min(Table, Key, Value, NewTable) :-
    rb_min(Table, Key, Value),
    rb_delete(Table, Key, NewTable).

%!  rb_del_max(+Table, -Key, -Value, -NewTable) is semidet.
%   NewTable is Table without its greatest key, which had Value.

rb_del_max(Table, Key, Value, NewTable) :-
    rb_max(Table, Key, Value),
    rb_delete(Table, Key, NewTable).

% remove(+Tree, +Key, -Value, -NewTree, -Height): Height is `lower` if the paths have lost a black node, or else `same`.
remove(node(Colour, Left, Here, Found, Right), Key, Value, Tree, Height) :-
    (   Key @< Here
    ->  remove(Left, Key, Value, NewLeft, Below),
        mend(Below, left, Colour, NewLeft, Here-Found, Right, Tree, Height)
    ;   Key @> Here
    ->  remove(Right, Key, Value, NewRight, Below),
        mend(Below, right, Colour, NewRight, Here-Found, Left, Tree, Height)
    ;   Value = Found,
        (   least(Right, Next-Moved)
        ->  remove(Right, Next, _, NewRight, Below),
            mend(Below, right, Colour, NewRight, Next-Moved, Left, Tree, Height)
        ;   Colour == black
        ->  blacken(Left, Tree, Height)
        ;   Tree = Left,
            Height = same
        )
    ).

% Makes up for a lost black node, if the root is red.
blacken(Tree, Black, Height) :-
    ( Tree = node(red, _, _, _, _) -> Height = same ; Height = lower ),
    paint(Tree, black, Black).

% mend(+Below, +Side, +Colour, +Near, +Pair, +Far, -Tree, -Height): a node whose child Near, on Side, has lost a key.
mend(same, Side, Colour, Near, Pair, Far, Tree, same) :-
    sided(Side, Colour, Near, Pair, Far, Tree).
mend(lower, Side, Colour, Near, Pair, Far, Tree, Height) :-
    sided(Side, FarColour, Inner, FarPair, Outer, Far),
    (   FarColour == red
    ->  mend(lower, Side, red, Near, Pair, Inner, Mended, _),
        sided(Side, black, Mended, FarPair, Outer, Tree),
        Height = same
    ;   paint(Far, red, Lowered),
        sided(Side, black, Near, Pair, Lowered, node(_, Left, Key, Value, Right)),
        balance(black, Left, Key, Value, Right, Balanced),
        ( Colour == black -> blacken(Balanced, Tree, Height) ; Tree = Balanced, Height = same )
    ).

% A node as it is seen from one side, so that each case above serves for its mirror image too.
sided(left, Colour, Near, Key-Value, Far, node(Colour, Near, Key, Value, Far)).
sided(right, Colour, Near, Key-Value, Far, node(Colour, Far, Key, Value, Near)).


% Whole tables

%!  rb_visit(+Table, -Pairs) is det.
%   Pairs has Key-Value for each key, in order.

rb_visit(Table, Pairs) :-
    root(Table, Tree),
    pairs(Tree, Pairs, []).

pairs(nil) --> [].
pairs(node(_, Left, Key, Value, Right)) --> pairs(Left), [Key-Value], pairs(Right).

%!  rb_keys(+Table, -Keys) is det.
%   Keys are those of Table, in order.

rb_keys(Table, Keys) :-
    rb_visit(Table, Pairs),
    pairs_keys(Pairs, Keys).

%!  rb_size(+Table, -Count) is det.
%   Table has Count keys.

rb_size(Table, Count) :-
    rb_visit(Table, Pairs),
    length(Pairs, Count).

%!  rb_fold(:Goal, +Table, +Start, -End) is nondet.
%   As foldl/4, over the Key-Value pairs of Table in order.

rb_fold(Goal, Table, Start, End) :-
    rb_visit(Table, Pairs),
    foldl(Goal, Pairs, Start, End).

%!  rb_map(+Table, :Goal) is semidet.
%   call(Goal, Value) holds for each value.

rb_map(Table, Goal) :-
    rb_visit(Table, Pairs),
    pairs_values(Pairs, Values),
    once(maplist(Goal, Values)).

%!  rb_map(+Table, :Goal, -NewTable) is semidet.
%   NewTable has the keys of Table, and call(Goal, Old, New) gives their values.

rb_map(Table, Goal, NewTable) :-
    rb_visit(Table, Pairs),
    rb_clone(Table, NewTable, NewPairs),
    pairs_values(Pairs, Olds),
    pairs_values(NewPairs, News),
    once(maplist(Goal, Olds, News)).

%!  rb_partial_map(+Table, +Keys, :Goal, -NewTable) is semidet.
%   As rb_map/3, but only the values of Keys change.

rb_partial_map(Table, Keys, Goal, NewTable) :-
    once(foldl(apply_at(Goal), Keys, Table, NewTable)).

apply_at(Goal, Key, Table, NewTable) :-
    rb_apply(Table, Key, Goal, NewTable).

%!  rb_clone(+Table, -NewTable, -Pairs) is det.
%   NewTable has the keys of Table with new variables for values, and Pairs lists them in order.

rb_clone(Table, rb(Copy), Pairs) :-
    root(Table, Tree),
    clone(Tree, Copy),
    pairs(Copy, Pairs, []).

clone(nil, nil).
clone(node(Colour, Left, Key, _, Right), node(Colour, NewLeft, Key, _, NewRight)) :-
    clone(Left, NewLeft),
    clone(Right, NewRight).
