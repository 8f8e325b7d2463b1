% Sets as lists in the standard order with no duplicates, as sort/2 makes them. Each operation is one pass over both.

:- module(ordsets,
          [ is_ordset/1, list_to_ord_set/2, ord_empty/1, ord_memberchk/2, ord_add_element/3, ord_del_element/3,
            ord_selectchk/3, ord_seteq/2, ord_subset/2, ord_intersect/2, ord_disjoint/2, ord_intersect/3,
            ord_intersection/2, ord_intersection/3, ord_intersection/4, ord_union/2, ord_union/3, ord_union/4,
            ord_subtract/3, ord_symdiff/3
          ]).

%!  is_ordset(@Term) is semidet.
%   Term is a list in strictly ascending standard order.

is_ordset(Term) :-
    is_list(Term),
    sort(Term, Sorted),
    Sorted == Term.

%!  list_to_ord_set(+List, -Set) is det.
%   Set is the ordered set of List's elements.

list_to_ord_set(List, Set) :-
    sort(List, Set).

%!  ord_empty(?Set) is semidet.
%   Set is the empty set.

ord_empty([]).

%!  ord_memberchk(@Element, +Set) is semidet.
%   Set has an element identical to Element.

ord_memberchk(Element, [Head|Tail]) :-
    (   Element @> Head
    ->  ord_memberchk(Element, Tail)
    ;   Element == Head
    ).

%!  ord_add_element(+Set, +Element, -Larger) is det.
%   Larger is Set with Element.

ord_add_element([], Element, [Element]).
ord_add_element([Head|Tail], Element, Larger) :-
    (   Head @< Element
    ->  Larger = [Head|Rest],
        ord_add_element(Tail, Element, Rest)
    ;   Head == Element
    ->  Larger = [Head|Tail]
    ;   Larger = [Element, Head|Tail]
    ).

%!  ord_del_element(+Set, +Element, -Smaller) is det.
%   Smaller is Set without Element.

ord_del_element(Set, Element, Smaller) :-
    ord_subtract(Set, [Element], Smaller).

%!  ord_selectchk(+Element, ?Set, ?Rest) is semidet.
%   Element is in Set, and Rest has the others.

ord_selectchk(Element, Set, Rest) :-
    (   is_list(Set)
    ->  ord_memberchk(Element, Set),
        ord_del_element(Set, Element, Rest)
    ;   must_be(list, Rest),
        \+ ord_memberchk(Element, Rest),
        ord_add_element(Rest, Element, Set)
    ).

%!  ord_seteq(+Set1, +Set2) is semidet.
%   The two sets have the same elements.

ord_seteq(Set1, Set2) :-
    Set1 == Set2.

%!  ord_subset(+Part, +Set) is semidet.
%   Every element of Part is in Set.

ord_subset([], _).
ord_subset([X|Xs], [Y|Ys]) :-
    (   X == Y
    ->  ord_subset(Xs, Ys)
    ;   X @> Y,
        ord_subset([X|Xs], Ys)
    ).

%!  ord_intersect(+Set1, +Set2) is semidet.
%   The two sets have an element in common.

ord_intersect([X|Xs], [Y|Ys]) :-
    (   X @< Y
    ->  ord_intersect(Xs, [Y|Ys])
    ;   X == Y
    ->  true
    ;   ord_intersect([X|Xs], Ys)
    ).

%!  ord_disjoint(+Set1, +Set2) is semidet.
%   The two sets have no element in common.

ord_disjoint(Set1, Set2) :-
    \+ ord_intersect(Set1, Set2).

%!  ord_intersect(+Set1, +Set2, -Common) is det.
%   The old name of ord_intersection/3.

ord_intersect(Set1, Set2, Common) :-
    ord_intersection(Set1, Set2, Common).

%!  ord_intersection(+Sets, -Common) is semidet.
%   Common has the elements that are in every one of Sets. Fails if there are no sets.

ord_intersection([Set|Sets], Common) :-
    foldl(ord_intersection, Sets, Set, Common).

%!  ord_intersection(+Set1, +Set2, -Common) is det.
%   Common has the elements that are in both sets.

ord_intersection([], _, []).
ord_intersection([X|Xs], Set, Common) :-
    common_from(Set, X, Xs, Common).

common_from([], _, _, []).
common_from([Y|Ys], X, Xs, Common) :-
    (   Y @< X
    ->  common_from(Ys, X, Xs, Common)
    ;   Y == X
    ->  Common = [X|Rest],
        ord_intersection(Xs, Ys, Rest)
    ;   common_from(Xs, Y, Ys, Common)
    ).

%!  ord_intersection(+Set1, +Set2, -Common, -Others) is det.
%   Common has the elements of Set2 that are in Set1, and Others the rest of Set2.

ord_intersection(Set1, Set2, Common, Others) :-
    ord_intersection(Set1, Set2, Common),
    ord_subtract(Set2, Set1, Others).

%!  ord_union(+Sets, -Union) is det.
%   Union has the elements that are in any of Sets.

ord_union(Sets, Union) :-
    append(Sets, All),
    sort(All, Union).

%!  ord_union(+Set1, +Set2, -Union) is det.
%   Union has the elements that are in either set.

ord_union([], Set, Set).
ord_union([X|Xs], Set, Union) :-
    union_from(Set, X, Xs, Union).

union_from([], X, Xs, [X|Xs]).
union_from([Y|Ys], X, Xs, [Least|Union]) :-
    (   Y @< X
    ->  Least = Y,
        union_from(Ys, X, Xs, Union)
    ;   Y == X
    ->  Least = X,
        ord_union(Xs, Ys, Union)
    ;   Least = X,
        union_from(Xs, Y, Ys, Union)
    ).

%!  ord_union(+Set1, +Set2, -Union, -New) is det.
%   As ord_union/3, and New has the elements of Set2 that were not in Set1.

ord_union(Set1, Set2, Union, New) :-
    ord_union(Set1, Set2, Union),
    ord_subtract(Set2, Set1, New).

%!  ord_subtract(+Set, +Unwanted, -Rest) is det.
%   Rest has the elements of Set that are not in Unwanted.

ord_subtract([], _, []).
ord_subtract([X|Xs], Unwanted, Rest) :-
    subtract_from(Unwanted, X, Xs, Rest).

subtract_from([], X, Xs, [X|Xs]).
subtract_from([Y|Ys], X, Xs, Rest) :-
    (   X @< Y
    ->  Rest = [X|Others],
        ord_subtract(Xs, [Y|Ys], Others)
    ;   X == Y
    ->  ord_subtract(Xs, Ys, Rest)
    ;   subtract_from(Ys, X, Xs, Rest)
    ).

%!  ord_symdiff(+Set1, +Set2, -Difference) is det.
%   Difference has the elements that are in just one of the two sets.

ord_symdiff(Set1, Set2, Difference) :-
    ord_subtract(Set1, Set2, Only1),
    ord_subtract(Set2, Set1, Only2),
    ord_union(Only1, Only2, Difference).
