% Lists, and lists used as sets.
%
% A helper such as member_from/3 looks one element ahead, so that no choice point is left behind the last answer.

:- module(lists,
          [ member/2, append/3, append/2, prefix/2, select/3, select/4, selectchk/3, selectchk/4, nextto/3, delete/3,
            nth0/3, nth1/3, nth0/4, nth1/4, last/2, proper_length/2, same_length/2, reverse/2, permutation/2,
            flatten/2, clumped/2, max_member/2, min_member/2, max_member/3, min_member/3, sum_list/2, max_list/2,
            min_list/2, numlist/3, is_set/1, list_to_set/2, intersection/3, union/3, subset/2, subtract/3
          ]).

:- meta_predicate max_member(2, -, +), min_member(2, -, +).

%!  member(?Element, ?List) is nondet.
%   Element is in List.

member(Element, [Head|Tail]) :-
    member_from(Tail, Head, Element).

member_from(_, Element, Element).
member_from([Head|Tail], _, Element) :-
    member_from(Tail, Head, Element).

%!  append(?Front, ?Back, ?Both) is nondet.
%   Both is Front followed by Back.

append([], Back, Back).
append([Head|Front], Back, [Head|Both]) :-
    append(Front, Back, Both).

%!  append(+Lists, ?All) is nondet.
%   All is the lists in Lists, one after another.

append(Lists, All) :-
    must_be(list, Lists),
    append_all(Lists, All).

append_all([], []).
append_all([List|Lists], All) :-
    append(List, Rest, All),
    append_all(Lists, Rest).

%!  prefix(?Front, ?List) is nondet.
%   List starts with Front.

prefix(Front, List) :-
    append(Front, _, List).

%!  select(?Element, ?List, ?Rest) is nondet.
%   Rest is List without one occurrence of Element.

select(Element, [Head|Tail], Rest) :-
    select_from(Tail, Head, Element, Rest).

select_from(Rest, Element, Element, Rest).
select_from([Next|Tail], Head, Element, [Head|Rest]) :-
    select_from(Tail, Next, Element, Rest).

%!  select(?Old, ?OldList, ?New, ?NewList) is nondet.
%   NewList is OldList with one occurrence of Old replaced by New.

select(Old, [Old|Tail], New, [New|Tail]).
select(Old, [Head|OldTail], New, [Head|NewTail]) :-
    select(Old, OldTail, New, NewTail).

%!  selectchk(+Element, +List, -Rest) is semidet.
%   Rest is List without the first element that unifies with Element.

selectchk(Element, List, Rest) :-
    select(Element, List, Others),
    !,
    Rest = Others.

%!  selectchk(?Old, ?OldList, ?New, ?NewList) is semidet.
%   The first answer of select/4.

selectchk(Old, OldList, New, NewList) :-
    select(Old, OldList, New, NewList),
    !.

%!  nextto(?Left, ?Right, ?List) is nondet.
%   Right comes straight after Left in List.

nextto(Left, Right, [Left, Right|_]).
nextto(Left, Right, [_|Tail]) :-
    nextto(Left, Right, Tail).

%!  delete(+List, @Element, -Rest) is det.
%   Rest is List without the elements that would unify with Element.

delete([], _, []).
delete([Head|Tail], Element, Rest) :-
    (   Head \= Element
    ->  Rest = [Head|Others]
    ;   Rest = Others
    ),
    delete(Tail, Element, Others).

%!  nth0(?Index, ?List, ?Element) is nondet.
%   Element is at position Index of List, counting from 0.

nth0(Index, List, Element) :-
    (   integer(Index)
    ->  Index >= 0,
        element_after(Index, List, Element)
    ;   var(Index)
    ->  List = [Head|Tail],
        position(Tail, Head, Element, 0, Index)
    ;   type_error(integer, Index)
    ).

%!  nth1(?Index, ?List, ?Element) is nondet.
%   Element is at position Index of List, counting from 1.

nth1(Index, List, Element) :-
    (   integer(Index)
    ->  Index >= 1,
        Skip is Index - 1,
        element_after(Skip, List, Element)
    ;   var(Index)
    ->  List = [Head|Tail],
        position(Tail, Head, Element, 1, Index)
    ;   type_error(integer, Index)
    ).

% '$skip_blocks'/4 makes many turns of this loop at once, and counts their inferences.
element_after(Skip, List, Element) :-
    (   Skip < 8
    ->  near_front(Skip, List, Element)
    ;   List = [_, _, _, _, _, _, _, _|Rest],
        Left is Skip - 8,
        system:( Left < 32 -> Near = Left, Tail = Rest ; '$skip_blocks'(Left, Rest, Near, Tail) ),
        element_after(Near, Tail, Element)
    ).

near_front(0, [Element|_], Element).
near_front(1, [_, Element|_], Element).
near_front(2, [_, _, Element|_], Element).
near_front(3, [_, _, _, Element|_], Element).
near_front(4, [_, _, _, _, Element|_], Element).
near_front(5, [_, _, _, _, _, Element|_], Element).
near_front(6, [_, _, _, _, _, _, Element|_], Element).
near_front(7, [_, _, _, _, _, _, _, Element|_], Element).

position(_, Element, Element, Index, Index).
position([Head|Tail], _, Element, Here, Index) :-
    Next is Here + 1,
    position(Tail, Head, Element, Next, Index).

%!  nth0(?Index, ?List, ?Element, ?Rest) is nondet.
%   As nth0/3, and Rest is List without that element. Run backwards, it inserts.

nth0(Index, List, Element, Rest) :-
    (   var(Index)
    ->  select_position(List, Element, Rest, 0, Index)
    ;   must_be(nonneg, Index),
        select_after(Index, List, Element, Rest)
    ).

%!  nth1(?Index, ?List, ?Element, ?Rest) is nondet.
%   As nth1/3, and Rest is List without that element. Run backwards, it inserts.

nth1(Index, List, Element, Rest) :-
    (   var(Index)
    ->  select_position(List, Element, Rest, 1, Index)
    ;   must_be(positive_integer, Index),
        Skip is Index - 1,
        select_after(Skip, List, Element, Rest)
    ).

select_after(Skip, [Head|Tail], Element, Rest) :-
    (   Skip =:= 0
    ->  Element = Head,
        Rest = Tail
    ;   Rest = [Head|Others],
        Left is Skip - 1,
        select_after(Left, Tail, Element, Others)
    ).

select_position([Element|Rest], Element, Rest, Index, Index).
select_position([Head|Tail], Element, [Head|Rest], Here, Index) :-
    Next is Here + 1,
    select_position(Tail, Element, Rest, Next, Index).

%!  last(?List, ?Last) is semidet.
%   Last is the final element of List.

last([Head|Tail], Last) :-
    last_from(Tail, Head, Last).

last_from([], Last, Last).
last_from([Head|Tail], _, Last) :-
    last_from(Tail, Head, Last).

%!  proper_length(@List, -Length) is semidet.
%   List is a complete list of Length elements.

proper_length(List, Length) :-
    is_list(List),
    length(List, Length).

%!  same_length(?List1, ?List2) is nondet.
%   The two lists have the same number of elements.

same_length([], []).
same_length([_|Tail1], [_|Tail2]) :-
    same_length(Tail1, Tail2).

%!  reverse(?List, ?Reversed) is det.
%   Reversed has the elements of List, last first.

reverse(List, Reversed) :-
    (   is_list(List)
    ->  reverse_onto(List, [], Reversed)
    ;   same_length(Reversed, List),
        reverse_onto(List, [], Reversed)
    ).

reverse_onto([], Reversed, Reversed).
reverse_onto([Head|Tail], Done, Reversed) :-
    reverse_onto(Tail, [Head|Done], Reversed).

%!  permutation(?List, ?Permuted) is nondet.
%   Permuted has the elements of List in some order.

permutation(List, Permuted) :-
    must_be(list_or_partial_list, List),
    must_be(list_or_partial_list, Permuted),
    same_length(List, Permuted),
    permute(List, Permuted).

permute([], []).
permute(List, [First|Permuted]) :-
    select(First, List, Rest),
    permute(Rest, Permuted).

%!  flatten(+Nested, -Flat) is det.
%   Flat has the elements of Nested and of the lists inside it, at any depth.

flatten(Nested, Flat) :-
    flatten_onto(Nested, Leaves, []),
    Flat = Leaves.

flatten_onto(Term, Leaves, Rest) :-
    (   var(Term)
    ->  Leaves = [Term|Rest]
    ;   Term = [Head|Tail]
    ->  flatten_onto(Head, Leaves, Middle),
        flatten_onto(Tail, Middle, Rest)
    ;   Term == []
    ->  Leaves = Rest
    ;   Leaves = [Term|Rest]
    ).

%!  clumped(+Items, -Counts) is det.
%   Counts has an Item-Count pair for each run of identical neighbours in Items.

clumped([], []).
clumped([Item|Items], Counts) :-
    count_run(Items, Item, 1, Counts).

count_run([], Item, Count, [Item-Count]).
count_run([Next|Items], Item, Count, Counts) :-
    (   Next == Item
    ->  More is Count + 1,
        count_run(Items, Item, More, Counts)
    ;   Counts = [Item-Count|Later],
        count_run(Items, Next, 1, Later)
    ).

%!  max_member(-Max, +List) is semidet.
%   Max is the greatest element in the standard order of terms. Fails if List is empty.

max_member(Max, List) :-
    must_be(list, List),
    List = [Head|Tail],
    greatest(Tail, Head, Max).

greatest([], Max, Max).
greatest([Head|Tail], Best, Max) :-
    (   Head @> Best
    ->  greatest(Tail, Head, Max)
    ;   greatest(Tail, Best, Max)
    ).

%!  min_member(-Min, +List) is semidet.
%   Min is the least element in the standard order of terms. Fails if List is empty.

min_member(Min, List) :-
    must_be(list, List),
    List = [Head|Tail],
    least(Tail, Head, Min).

least([], Min, Min).
least([Head|Tail], Best, Min) :-
    (   Head @< Best
    ->  least(Tail, Head, Min)
    ;   least(Tail, Best, Min)
    ).

%!  max_member(:AtMost, -Max, +List) is semidet.
%   Max is the greatest element, by an order such as `@=<`.

max_member(AtMost, Max, List) :-
    must_be(list, List),
    List = [Head|Tail],
    greatest(Tail, AtMost, Head, Max).

greatest([], _, Max, Max).
greatest([Head|Tail], AtMost, Best, Max) :-
    (   call(AtMost, Head, Best)
    ->  greatest(Tail, AtMost, Best, Max)
    ;   greatest(Tail, AtMost, Head, Max)
    ).

%!  min_member(:AtMost, -Min, +List) is semidet.
%   Min is the least element, by an order such as `@=<`.

min_member(AtMost, Min, List) :-
    must_be(list, List),
    List = [Head|Tail],
    least(Tail, AtMost, Head, Min).

least([], _, Min, Min).
least([Head|Tail], AtMost, Best, Min) :-
    (   call(AtMost, Best, Head)
    ->  least(Tail, AtMost, Best, Min)
    ;   least(Tail, AtMost, Head, Min)
    ).

%!  sum_list(+Numbers, -Sum) is det.
%   Sum is the total of Numbers.

sum_list(Numbers, Sum) :-
    must_be(list, Numbers),
    sum_from(Numbers, 0, Sum).

sum_from([], Sum, Sum).
sum_from([Number|Numbers], SoFar, Sum) :-
    Next is SoFar + Number,
    sum_from(Numbers, Next, Sum).

%!  max_list(+Numbers, -Max) is semidet.
%   Max is the largest of Numbers. Fails if there are none.

max_list(Numbers, Max) :-
    must_be(list, Numbers),
    Numbers = [First|Others],
    max_from(Others, First, Max).

max_from([], Max, Max).
max_from([Number|Numbers], SoFar, Max) :-
    Next is max(SoFar, Number),
    max_from(Numbers, Next, Max).

%!  min_list(+Numbers, -Min) is semidet.
%   Min is the smallest of Numbers. Fails if there are none.

min_list(Numbers, Min) :-
    must_be(list, Numbers),
    Numbers = [First|Others],
    min_from(Others, First, Min).

min_from([], Min, Min).
min_from([Number|Numbers], SoFar, Min) :-
    Next is min(SoFar, Number),
    min_from(Numbers, Next, Min).

%!  numlist(+Low, +High, -List) is semidet.
%   List is the integers from Low to High. Fails if High is less than Low.

numlist(Low, High, List) :-
    must_be(integer, Low),
    must_be(integer, High),
    Low =< High,
    count_up(Low, High, List).

count_up(Low, High, [Low|Rest]) :-
    (   Low =:= High
    ->  Rest = []
    ;   Next is Low + 1,
        count_up(Next, High, Rest)
    ).

%!  is_set(@List) is semidet.
%   List is a complete list with no two elements identical.

is_set(List) :-
    is_list(List),
    sort(List, Set),
    same_length(List, Set).

%!  list_to_set(+List, -Set) is det.
%   Set is List with only the first of any identical elements, in their order.

list_to_set(List, Set) :-
    must_be(list, List),
    number_from(List, 1, Numbered),
    sort(2, @<, Numbered, Firsts),
    keysort(Firsts, InOrder),
    pairs_values(InOrder, Set).

number_from([], _, []).
number_from([Element|Elements], Index, [Index-Element|Numbered]) :-
    Next is Index + 1,
    number_from(Elements, Next, Numbered).

%!  intersection(+Set1, +Set2, -Common) is det.
%   Common has the elements of Set1 that unify with one in Set2.

intersection(Set1, Set2, Common) :-
    must_be(list, Set1),
    found_in(Set1, Set2, Common).

found_in([], _, []).
found_in([Head|Tail], Set, Found) :-
    (   memberchk(Head, Set)
    ->  Found = [Head|Rest]
    ;   Found = Rest
    ),
    found_in(Tail, Set, Rest).

%!  union(+Set1, +Set2, -Union) is det.
%   Union has the elements of Set1 that are not in Set2, and then Set2.

union(Set1, Set2, Union) :-
    must_be(list, Set1),
    missing_from(Set1, Set2, Union, Set2).

%!  subtract(+Set, +Unwanted, -Rest) is det.
%   Rest has the elements of Set that are not in Unwanted.

subtract(Set, Unwanted, Rest) :-
    must_be(list, Set),
    missing_from(Set, Unwanted, Rest, []).

missing_from([], _, End, End).
missing_from([Head|Tail], Set, Missing, End) :-
    (   memberchk(Head, Set)
    ->  Missing = Rest
    ;   Missing = [Head|Rest]
    ),
    missing_from(Tail, Set, Rest, End).

%!  subset(+Part, +Set) is semidet.
%   Every element of Part is in Set. It tests; it does not generate subsets.

subset(Part, Set) :-
    must_be(list, Part),
    all_in(Part, Set).

all_in([], _).
all_in([Head|Tail], Set) :-
    memberchk(Head, Set),
    all_in(Tail, Set).
