% Tables from keys to values, as AVL trees (Adelson-Velsky and Landis, 1962).
%
% A tree is `t` or t(Key, Value, Lean, Left, Right). Lean is `<` if Left is one level taller, `>` if Right is, and `-`
% if they are level.

:- module(assoc,
          [ empty_assoc/1, is_assoc/1, get_assoc/3, get_assoc/5, gen_assoc/3, put_assoc/4, del_assoc/4,
            list_to_assoc/2, ord_list_to_assoc/2, assoc_to_list/2, assoc_to_keys/2, assoc_to_values/2, min_assoc/3,
            max_assoc/3, del_min_assoc/4, del_max_assoc/4, map_assoc/2, map_assoc/3
          ]).

:- meta_predicate map_assoc(1, ?), map_assoc(2, ?, ?).

%!  empty_assoc(?Assoc) is semidet.
%   Assoc is the table with no keys.

empty_assoc(t).

%!  is_assoc(@Term) is semidet.
%   Term is a well-formed table: balanced, with its keys in order.

is_assoc(Term) :-
    height(Term, _),
    assoc_to_keys(Term, Keys),
    is_ordset(Keys).

height(Tree, Height) :-
    nonvar(Tree),
    (   Tree = t(_, _, Lean, Left, Right)
    ->  height(Left, LeftHeight),
        height(Right, RightHeight),
        abs(LeftHeight - RightHeight) =< 1,
        lean(LeftHeight, RightHeight, Actual),
        Lean == Actual,
        Height is max(LeftHeight, RightHeight) + 1
    ;   Tree == t,
        Height = 0
    ).

lean(LeftHeight, RightHeight, Lean) :-
    (   LeftHeight > RightHeight
    ->  Lean = (<)
    ;   LeftHeight < RightHeight
    ->  Lean = (>)
    ;   Lean = (-)
    ).

must_be_assoc(Term) :-
    (   var(Term)
    ->  instantiation_error(Term)
    ;   Term = t(_, _, _, _, _)
    ->  true
    ;   Term == t
    ->  true
    ;   type_error(btree, Term)
    ).

%!  get_assoc(+Key, +Assoc, -Value) is semidet.
%   Assoc has Value under Key.

get_assoc(Key, Assoc, Value) :-
    must_be_assoc(Assoc),
    lookup(Assoc, Key, Value).

lookup(t(K, V, _, Left, Right), Key, Value) :-
    (   Key @< K
    ->  lookup(Left, Key, Value)
    ;   Key == K
    ->  Value = V
    ;   lookup(Right, Key, Value)
    ).

%!  get_assoc(+Key, +Assoc, ?Value, -NewAssoc, ?NewValue) is semidet.
%   Assoc has Value under Key, and NewAssoc has NewValue there instead.

get_assoc(Key, Assoc, Value, NewAssoc, NewValue) :-
    get_assoc(Key, Assoc, Value),
    insert(Assoc, Key, NewValue, NewAssoc, _).

%!  gen_assoc(?Key, +Assoc, ?Value) is nondet.
%   Assoc has Value under Key. Keys come in ascending order.

gen_assoc(Key, Assoc, Value) :-
    must_be_assoc(Assoc),
    (   ground(Key)
    ->  lookup(Assoc, Key, Value)
    ;   entry(Assoc, Key, Value)
    ).

entry(t(K, V, _, Left, Right), Key, Value) :-
    (   entry(Left, Key, Value)
    ;   Key = K,
        Value = V
    ;   entry(Right, Key, Value)
    ).

%!  put_assoc(+Key, +Assoc, +Value, -NewAssoc) is det.
%   NewAssoc is Assoc with Value under Key, in place of any value that was there.

put_assoc(Key, Assoc, Value, NewAssoc) :-
    must_be_assoc(Assoc),
    insert(Assoc, Key, Value, NewAssoc, _).

% insert(+Tree, +Key, +Value, -NewTree, -Taller)
insert(t, Key, Value, t(Key, Value, -, t, t), true).
insert(t(K, V, Lean, Left, Right), Key, Value, Tree, Taller) :-
    (   Key @< K
    ->  insert(Left, Key, Value, NewLeft, Grew),
        (   Grew == true
        ->  tip_left(Lean, K, V, NewLeft, Right, Tree),
            ( Lean == (-) -> Taller = true ; Taller = false )
        ;   Tree = t(K, V, Lean, NewLeft, Right),
            Taller = false
        )
    ;   Key == K
    ->  Tree = t(Key, Value, Lean, Left, Right),
        Taller = false
    ;   insert(Right, Key, Value, NewRight, Grew),
        (   Grew == true
        ->  tip_right(Lean, K, V, Left, NewRight, Tree),
            ( Lean == (-) -> Taller = true ; Taller = false )
        ;   Tree = t(K, V, Lean, Left, NewRight),
            Taller = false
        )
    ).

% tip_left(+OldLean, +K, +V, +Left, +Right, -Tree): Left has gained a level on Right.
tip_left(>, K, V, Left, Right, t(K, V, -, Left, Right)).
tip_left(-, K, V, Left, Right, t(K, V, <, Left, Right)).
tip_left(<, K, V, t(LK, LV, Lean, A, B), Right, Tree) :-
    rotate_right(Lean, LK, LV, A, B, K, V, Right, Tree).

tip_right(<, K, V, Left, Right, t(K, V, -, Left, Right)).
tip_right(-, K, V, Left, Right, t(K, V, >, Left, Right)).
tip_right(>, K, V, Left, t(RK, RV, Lean, A, B), Tree) :-
    rotate_left(Lean, RK, RV, A, B, K, V, Left, Tree).

% The arguments are the child that is too tall, taken apart, then the root's entry and its other child.
rotate_right(<, LK, LV, A, B, K, V, C, t(LK, LV, -, A, t(K, V, -, B, C))).
rotate_right(-, LK, LV, A, B, K, V, C, t(LK, LV, >, A, t(K, V, <, B, C))).
rotate_right(>, LK, LV, A, t(MK, MV, Lean, B, C), K, V, D, t(MK, MV, -, t(LK, LV, L, A, B), t(K, V, R, C, D))) :-
    split_lean(Lean, L, R).

rotate_left(>, RK, RV, B, C, K, V, A, t(RK, RV, -, t(K, V, -, A, B), C)).
rotate_left(-, RK, RV, B, C, K, V, A, t(RK, RV, <, t(K, V, >, A, B), C)).
rotate_left(<, RK, RV, t(MK, MV, Lean, B, C), D, K, V, A, t(MK, MV, -, t(K, V, L, A, B), t(RK, RV, R, C, D))) :-
    split_lean(Lean, L, R).

split_lean(<, -, >).
split_lean(-, -, -).
split_lean(>, <, -).

%!  del_assoc(+Key, +Assoc, ?Value, -Rest) is semidet.
%   Assoc has Value under Key, and Rest is Assoc without it.

del_assoc(Key, Assoc, Value, Rest) :-
    must_be_assoc(Assoc),
    remove(Assoc, Key, Value, Rest, _).

% remove(+Tree, +Key, ?Value, -Rest, -Shorter)
remove(t(K, V, Lean, Left, Right), Key, Value, Tree, Shorter) :-
    (   Key @< K
    ->  remove(Left, Key, Value, NewLeft, Shrank),
        lost_left(Shrank, t(K, V, Lean, NewLeft, Right), Tree, Shorter)
    ;   Key @> K
    ->  remove(Right, Key, Value, NewRight, Shrank),
        lost_right(Shrank, t(K, V, Lean, Left, NewRight), Tree, Shorter)
    ;   Value = V,
        join(Lean, Left, Right, Tree, Shorter)
    ).

% A removed node's place goes to its neighbour on the taller side.
join(Lean, Left, Right, Tree, Shorter) :-
    (   Left == t
    ->  Tree = Right,
        Shorter = true
    ;   Lean == (>)
    ->  min_assoc(Right, K, V),
        remove(Right, K, V, NewRight, Shrank),
        lost_right(Shrank, t(K, V, Lean, Left, NewRight), Tree, Shorter)
    ;   max_assoc(Left, K, V),
        remove(Left, K, V, NewLeft, Shrank),
        lost_left(Shrank, t(K, V, Lean, NewLeft, Right), Tree, Shorter)
    ).

lost_left(false, Tree, Tree, false).
lost_left(true, t(K, V, Lean, Left, Right), Tree, Shorter) :-
    tip_right(Lean, K, V, Left, Right, Tree),
    is_level(Tree, Shorter).

lost_right(false, Tree, Tree, false).
lost_right(true, t(K, V, Lean, Left, Right), Tree, Shorter) :-
    tip_left(Lean, K, V, Left, Right, Tree),
    is_level(Tree, Shorter).

is_level(t(_, _, Lean, _, _), Level) :-
    ( Lean == (-) -> Level = true ; Level = false ).

%!  list_to_assoc(+Pairs, -Assoc) is det.
%   Assoc is the table of these Key-Value pairs, whose keys must all differ.

list_to_assoc(Pairs, Assoc) :-
    must_be(list, Pairs),
    keysort(Pairs, Sorted),
    (   from_ordered(Sorted, Tree)
    ->  Assoc = Tree
    ;   domain_error(unique_key_pairs, Pairs)
    ).

%!  ord_list_to_assoc(+Pairs, -Assoc) is det.
%   As list_to_assoc/2, for pairs already in the order of their keys.

ord_list_to_assoc(Pairs, Assoc) :-
    must_be(list, Pairs),
    (   from_ordered(Pairs, Tree)
    ->  Assoc = Tree
    ;   domain_error(key_ordered_pairs, Pairs)
    ).

from_ordered(Pairs, Tree) :-
    pairs_keys(Pairs, Keys),
    is_ordset(Keys),
    length(Pairs, Size),
    build(Size, Pairs, [], Tree, _).

% build(+Size, +Pairs, -Unused, -Tree, -Height)
build(Size, Pairs, Unused, Tree, Height) :-
    (   Size =:= 0
    ->  Unused = Pairs,
        Tree = t,
        Height = 0
    ;   LeftSize is Size // 2,
        RightSize is Size - LeftSize - 1,
        Tree = t(K, V, Lean, Left, Right),
        build(LeftSize, Pairs, [K-V|Later], Left, LeftHeight),
        build(RightSize, Later, Unused, Right, RightHeight),
        lean(LeftHeight, RightHeight, Lean),
        Height is LeftHeight + 1
    ).

%!  assoc_to_list(+Assoc, -Pairs) is det.
%   Pairs are the table's Key-Value pairs, in ascending order of key.

assoc_to_list(Assoc, Pairs) :-
    must_be_assoc(Assoc),
    in_order(Assoc, Pairs, []).

in_order(t, Pairs, Pairs).
in_order(t(K, V, _, Left, Right), Pairs, Rest) :-
    in_order(Left, Pairs, [K-V|Later]),
    in_order(Right, Later, Rest).

%!  assoc_to_keys(+Assoc, -Keys) is det.
%   Keys are the table's keys, in ascending order.

assoc_to_keys(Assoc, Keys) :-
    assoc_to_list(Assoc, Pairs),
    pairs_keys(Pairs, Keys).

%!  assoc_to_values(+Assoc, -Values) is det.
%   Values are the table's values, in the order of their keys.

assoc_to_values(Assoc, Values) :-
    assoc_to_list(Assoc, Pairs),
    pairs_values(Pairs, Values).

%!  min_assoc(+Assoc, -Key, -Value) is semidet.
%   Key is the table's least key, and has Value.

min_assoc(t(K, V, _, Left, _), Key, Value) :-
    (   Left = t
    ->  Key = K,
        Value = V
    ;   min_assoc(Left, Key, Value)
    ).

%!  max_assoc(+Assoc, -Key, -Value) is semidet.
%   Key is the table's greatest key, and has Value.

max_assoc(t(K, V, _, _, Right), Key, Value) :-
    (   Right = t
    ->  Key = K,
        Value = V
    ;   max_assoc(Right, Key, Value)
    ).

%!  del_min_assoc(+Assoc, -Key, -Value, -Rest) is semidet.
%   As min_assoc/3, and Rest is the table without that key.

del_min_assoc(Assoc, Key, Value, Rest) :-
    min_assoc(Assoc, Key, Value),
    remove(Assoc, Key, _, Rest, _).

%!  del_max_assoc(+Assoc, -Key, -Value, -Rest) is semidet.
%   As max_assoc/3, and Rest is the table without that key.

del_max_assoc(Assoc, Key, Value, Rest) :-
    max_assoc(Assoc, Key, Value),
    remove(Assoc, Key, _, Rest, _).

%!  map_assoc(:Test, +Assoc) is nondet.
%   Test holds for every value in the table.

map_assoc(Test, Assoc) :-
    assoc_to_values(Assoc, Values),
    maplist(Test, Values).

%!  map_assoc(:Goal, +Assoc, -NewAssoc) is nondet.
%   NewAssoc has the same keys, and each value changed by call(Goal, Value, NewValue).

map_assoc(Goal, Assoc, NewAssoc) :-
    must_be_assoc(Assoc),
    map_values(Assoc, Goal, NewAssoc).

map_values(t, _, t).
map_values(t(K, V, Lean, Left, Right), Goal, t(K, NewV, Lean, NewLeft, NewRight)) :-
    map_values(Left, Goal, NewLeft),
    call(Goal, V, NewV),
    map_values(Right, Goal, NewRight).
