% Priority queues, least priority first in the standard order, as pairing heaps (Fredman, Sedgewick, Sleator and
% Tarjan, 1986). A heap is heap(Tree, Size), and a tree is `nil` or t(Key, Priority, Subtrees).

:- module(heaps,
          [ empty_heap/1, singleton_heap/3, is_heap/1, add_to_heap/4, get_from_heap/4, delete_from_heap/4,
            heap_size/2, list_to_heap/2, heap_to_list/2, min_of_heap/3, min_of_heap/5, merge_heaps/3
          ]).

%!  empty_heap(?Heap) is semidet.
%   Heap has no keys.

empty_heap(heap(nil, 0)).

%!  singleton_heap(?Heap, ?Priority, ?Key) is semidet.
%   Heap has just Key, with Priority.

singleton_heap(heap(t(Key, Priority, []), 1), Priority, Key).

%!  is_heap(@Term) is semidet.
%   Term is a well-formed heap.

is_heap(Term) :-
    subsumes_term(heap(_, _), Term),
    Term = heap(Tree, Size),
    integer(Size),
    (   Tree == nil
    ->  Size =:= 0
    ;   subsumes_term(t(_, _, _), Tree),
        arg(2, Tree, Least),
        none_below(Least, Tree)
    ).

none_below(Least, Tree) :-
    subsumes_term(t(_, _, _), Tree),
    Tree = t(_, Priority, Subtrees),
    Least @=< Priority,
    is_list(Subtrees),
    maplist(none_below(Priority), Subtrees).

%!  add_to_heap(+Heap, +Priority, ?Key, -Larger) is det.
%   Larger is Heap with Key added at Priority.

add_to_heap(heap(Tree, Size), Priority, Key, heap(Larger, NewSize)) :-
    meld(Tree, t(Key, Priority, []), Larger),
    NewSize is Size + 1.

%!  get_from_heap(+Heap, -Priority, -Key, -Rest) is semidet.
%   Key has the least Priority in Heap, and Rest is Heap without it. Fails if Heap is empty.

get_from_heap(heap(t(Key, Priority, Subtrees), Size), Priority, Key, heap(Rest, NewSize)) :-
    meld_in_pairs(Subtrees, Rest),
    NewSize is Size - 1.

% Of two roots with equal priority, the second wins.
meld(nil, Tree, Tree).
meld(t(Key1, Priority1, Subtrees1), Other, Tree) :-
    (   Other = t(Key2, Priority2, Subtrees2)
    ->  (   Priority1 @< Priority2
        ->  Tree = t(Key1, Priority1, [Other|Subtrees1])
        ;   Tree = t(Key2, Priority2, [t(Key1, Priority1, Subtrees1)|Subtrees2])
        )
    ;   Tree = t(Key1, Priority1, Subtrees1)
    ).

meld_in_pairs([], nil).
meld_in_pairs([First|Others], Tree) :-
    (   Others = [Second|Later]
    ->  meld(First, Second, Pair),
        meld_in_pairs(Later, Rest),
        meld(Pair, Rest, Tree)
    ;   Tree = First
    ).

%!  delete_from_heap(+Heap, -Priority, +Key, -Rest) is semidet.
%   Rest is Heap without Key, which had Priority.

delete_from_heap(Heap, Priority, Key, Rest) :-
    get_from_heap(Heap, Least, First, Others),
    (   Least-First = Priority-Key
    ->  Rest = Others
    ;   delete_from_heap(Others, Priority, Key, Smaller),
        add_to_heap(Smaller, Least, First, Rest)
    ).

%!  heap_size(+Heap, -Size) is det.
%   Heap has Size keys.

heap_size(heap(_, Size), Size).

%!  list_to_heap(+Pairs, -Heap) is det.
%   Heap has these Priority-Key pairs.

list_to_heap(Pairs, Heap) :-
    must_be(list, Pairs),
    foldl(add_pair, Pairs, heap(nil, 0), Heap).

add_pair(Priority-Key, Heap, Larger) :-
    add_to_heap(Heap, Priority, Key, Larger).

%!  heap_to_list(+Heap, -Pairs) is det.
%   Pairs are the heap's Priority-Key pairs, least first.

heap_to_list(Heap, Pairs) :-
    (   get_from_heap(Heap, Priority, Key, Rest)
    ->  Pairs = [Priority-Key|Later],
        heap_to_list(Rest, Later)
    ;   empty_heap(Heap),
        Pairs = []
    ).

%!  min_of_heap(+Heap, -Priority, -Key) is semidet.
%   Key has the least Priority in Heap.

min_of_heap(heap(t(Key, Priority, _), _), Priority, Key).

%!  min_of_heap(+Heap, -Priority1, -Key1, -Priority2, -Key2) is semidet.
%   These are the two entries of least priority.

min_of_heap(Heap, Priority1, Key1, Priority2, Key2) :-
    get_from_heap(Heap, Priority1, Key1, Rest),
    min_of_heap(Rest, Priority2, Key2).

%!  merge_heaps(+Heap1, +Heap2, -Heap) is det.
%   Heap has the entries of both.

merge_heaps(heap(Tree1, Size1), heap(Tree2, Size2), heap(Tree, Size)) :-
    meld(Tree1, Tree2, Tree),
    Size is Size1 + Size2.
