% Sets that keep their elements on backtracking: hash tables changed by nb_setarg/3. Variants count as the same element.
% A set is nb_set(Buckets, Size), and each argument of Buckets is a list of Hash-Element pairs.

:- module(nb_set, [empty_nb_set/1, add_nb_set/2, add_nb_set/3, size_nb_set/2, nb_set_to_list/2, gen_nb_set/2]).

%!  empty_nb_set(?Set) is semidet.
%   Set is a set with nothing in it, which add_nb_set/2 can change.

empty_nb_set(Set) :-
    (   var(Set)
    ->  empty_buckets(8, Buckets),
        Set = nb_set(Buckets, 0)
    ;   size_nb_set(Set, 0)
    ).

empty_buckets(Count, Buckets) :-
    findall([], between(1, Count, _), Lists),
    Buckets =.. [buckets|Lists].

%!  add_nb_set(+Element, !Set) is det.
%   Puts a copy of Element into Set, for good.

add_nb_set(Element, Set) :-
    add_nb_set(Element, Set, _).

%!  add_nb_set(+Element, !Set, ?New) is semidet.
%   New is `true` if Element was not in Set, and then it is added. So with New = false this only tests.

add_nb_set(Term, Set, New) :-
    copy_term_nat(Term, Element),
    hash(Element, Hash),
    arg(1, Set, Buckets),
    bucket(Buckets, Hash, Index, Bucket),
    (   member(Hash-Known, Bucket),
        Known =@= Element
    ->  New = false
    ;   New = true,
        nb_setarg(Index, Buckets, [Hash-Element|Bucket]),
        grow(Set)
    ).

hash(Term, Hash) :-
    copy_term(Term, Ground),
    numbervars(Ground, 0, _),
    term_hash(Ground, Hash).

bucket(Buckets, Hash, Index, Bucket) :-
    functor(Buckets, _, Count),
    Index is Hash mod Count + 1,
    arg(Index, Buckets, Bucket).

grow(Set) :-
    Set = nb_set(Buckets, Before),
    Size is Before + 1,
    nb_setarg(2, Set, Size),
    (   functor(Buckets, _, Size)
    ->  Count is 4 * Size,
        empty_buckets(Count, Larger),
        entries(Buckets, Entries),
        maplist(rehash(Larger), Entries),
        nb_setarg(1, Set, Larger)
    ;   true
    ).

rehash(Buckets, Hash-Element) :-
    bucket(Buckets, Hash, Index, Bucket),
    setarg(Index, Buckets, [Hash-Element|Bucket]).

entries(Buckets, Entries) :-
    Buckets =.. [_|Lists],
    append(Lists, Entries).

%!  size_nb_set(+Set, -Size) is det.
%   Set has Size elements.

size_nb_set(nb_set(_, Size), Size).

%!  nb_set_to_list(+Set, -List) is det.
%   List has the elements of Set, in the standard order.

nb_set_to_list(nb_set(Buckets, _), List) :-
    entries(Buckets, Entries),
    pairs_values(Entries, Elements),
    sort(Elements, List).

%!  gen_nb_set(+Set, ?Element) is nondet.
%   Element is in Set.

gen_nb_set(Set, Element) :-
    nb_set_to_list(Set, List),
    member(Element, List).
