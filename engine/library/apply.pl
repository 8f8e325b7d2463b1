% Calling a goal on each element of a list. Each predicate hands over to a helper that takes the list first, so that
% no choice point is left at the list's end.

:- module(apply,
          [ maplist/2, maplist/3, maplist/4, maplist/5, convlist/3, include/3, exclude/3,
            partition/4, partition/5, foldl/4, foldl/5, foldl/6, foldl/7, scanl/4, scanl/5, scanl/6, scanl/7
          ]).

:- meta_predicate
    maplist(1, ?), maplist(2, ?, ?), maplist(3, ?, ?, ?), maplist(4, ?, ?, ?, ?), convlist(2, +, -),
    include(1, +, -), exclude(1, +, -), partition(1, +, -, -), partition(2, +, -, -, -),
    foldl(3, +, +, -), foldl(4, +, +, +, -), foldl(5, +, +, +, +, -), foldl(6, +, +, +, +, +, -),
    scanl(3, +, +, -), scanl(4, +, +, +, -), scanl(5, +, +, +, +, -), scanl(6, +, +, +, +, +, -).

%!  maplist(:Goal, ?List) is nondet.
%   Goal holds for each element of List.

maplist(Goal, List) :-
    map(List, Goal).

map([], _).
map([X|Xs], Goal) :-
    call(Goal, X),
    map(Xs, Goal).

%!  maplist(:Goal, ?List1, ?List2) is nondet.
%   Goal holds for each element of List1 and the one at the same place in List2.

maplist(Goal, List1, List2) :-
    map(List1, List2, Goal).

map([], [], _).
map([X|Xs], [Y|Ys], Goal) :-
    call(Goal, X, Y),
    map(Xs, Ys, Goal).

%!  maplist(:Goal, ?List1, ?List2, ?List3) is nondet.
%   Goal holds for the elements at each place in the three lists.

maplist(Goal, List1, List2, List3) :-
    map(List1, List2, List3, Goal).

map([], [], [], _).
map([X|Xs], [Y|Ys], [Z|Zs], Goal) :-
    call(Goal, X, Y, Z),
    map(Xs, Ys, Zs, Goal).

%!  maplist(:Goal, ?List1, ?List2, ?List3, ?List4) is nondet.
%   Goal holds for the elements at each place in the four lists.

maplist(Goal, List1, List2, List3, List4) :-
    map(List1, List2, List3, List4, Goal).

map([], [], [], [], _).
map([X|Xs], [Y|Ys], [Z|Zs], [W|Ws], Goal) :-
    call(Goal, X, Y, Z, W),
    map(Xs, Ys, Zs, Ws, Goal).

%!  convlist(:Goal, +List, -Results) is det.
%   As maplist/3, but leaves out the elements for which Goal fails.

convlist(Goal, List, Results) :-
    convert(List, Goal, Results).

convert([], _, []).
convert([X|Xs], Goal, Results) :-
    (   call(Goal, X, Y)
    ->  Results = [Y|Rest]
    ;   Results = Rest
    ),
    convert(Xs, Goal, Rest).

%!  include(:Test, +List, -Passed) is det.
%   Passed has the elements of List for which Test succeeds.

include(Test, List, Passed) :-
    divide(List, Test, Passed, _).

%!  exclude(:Test, +List, -Failed) is det.
%   Failed has the elements of List for which Test fails.

exclude(Test, List, Failed) :-
    divide(List, Test, _, Failed).

%!  partition(:Test, +List, -Passed, -Failed) is det.
%   Passed has the elements of List for which Test succeeds, and Failed the others.

partition(Test, List, Passed, Failed) :-
    divide(List, Test, Passed, Failed).

divide([], _, [], []).
divide([X|Xs], Test, Passed, Failed) :-
    (   call(Test, X)
    ->  Passed = [X|Rest],
        divide(Xs, Test, Rest, Failed)
    ;   Failed = [X|Rest],
        divide(Xs, Test, Passed, Rest)
    ).

%!  partition(:Compare, +List, -Less, -Equal, -Greater) is semidet.
%   Divides List by the order, `<`, `=` or `>`, that call(Compare, Element, Order) gives each element.

partition(Compare, List, Less, Equal, Greater) :-
    divide(List, Compare, Less, Equal, Greater).

divide([], _, [], [], []).
divide([X|Xs], Compare, Less, Equal, Greater) :-
    call(Compare, X, Order),
    (   Order == (<)
    ->  Less = [X|Rest],
        divide(Xs, Compare, Rest, Equal, Greater)
    ;   Order == (=)
    ->  Equal = [X|Rest],
        divide(Xs, Compare, Less, Rest, Greater)
    ;   Order == (>)
    ->  Greater = [X|Rest],
        divide(Xs, Compare, Less, Equal, Rest)
    ;   must_be(oneof([<, =, >]), Order)
    ).

%!  foldl(:Goal, ?List, +Start, -End) is nondet.
%   Carries a value from Start to End along List, by call(Goal, Element, Before, After).

foldl(Goal, List, Start, End) :-
    fold(List, Goal, Start, End).

fold([], _, End, End).
fold([X|Xs], Goal, Before, End) :-
    call(Goal, X, Before, After),
    fold(Xs, Goal, After, End).

%!  foldl(:Goal, ?List1, ?List2, +Start, -End) is nondet.
%   As foldl/4, along two lists in step.

foldl(Goal, List1, List2, Start, End) :-
    fold(List1, List2, Goal, Start, End).

fold([], [], _, End, End).
fold([X|Xs], [Y|Ys], Goal, Before, End) :-
    call(Goal, X, Y, Before, After),
    fold(Xs, Ys, Goal, After, End).

%!  foldl(:Goal, ?List1, ?List2, ?List3, +Start, -End) is nondet.
%   As foldl/4, along three lists in step.

foldl(Goal, List1, List2, List3, Start, End) :-
    fold(List1, List2, List3, Goal, Start, End).

fold([], [], [], _, End, End).
fold([X|Xs], [Y|Ys], [Z|Zs], Goal, Before, End) :-
    call(Goal, X, Y, Z, Before, After),
    fold(Xs, Ys, Zs, Goal, After, End).

%!  foldl(:Goal, ?List1, ?List2, ?List3, ?List4, +Start, -End) is nondet.
%   As foldl/4, along four lists in step.

foldl(Goal, List1, List2, List3, List4, Start, End) :-
    fold(List1, List2, List3, List4, Goal, Start, End).

fold([], [], [], [], _, End, End).
fold([X|Xs], [Y|Ys], [Z|Zs], [W|Ws], Goal, Before, End) :-
    call(Goal, X, Y, Z, W, Before, After),
    fold(Xs, Ys, Zs, Ws, Goal, After, End).

%!  scanl(:Goal, ?List, +Start, -Values) is nondet.
%   As foldl/4, but Values lists Start and the value after each element.

scanl(Goal, List, Start, [Start|Values]) :-
    scan(List, Goal, Start, Values).

scan([], _, _, []).
scan([X|Xs], Goal, Before, [After|Values]) :-
    call(Goal, X, Before, After),
    scan(Xs, Goal, After, Values).

%!  scanl(:Goal, ?List1, ?List2, +Start, -Values) is nondet.
%   As scanl/4, along two lists in step.

scanl(Goal, List1, List2, Start, [Start|Values]) :-
    scan(List1, List2, Goal, Start, Values).

scan([], [], _, _, []).
scan([X|Xs], [Y|Ys], Goal, Before, [After|Values]) :-
    call(Goal, X, Y, Before, After),
    scan(Xs, Ys, Goal, After, Values).

%!  scanl(:Goal, ?List1, ?List2, ?List3, +Start, -Values) is nondet.
%   As scanl/4, along three lists in step.

scanl(Goal, List1, List2, List3, Start, [Start|Values]) :-
    scan(List1, List2, List3, Goal, Start, Values).

scan([], [], [], _, _, []).
scan([X|Xs], [Y|Ys], [Z|Zs], Goal, Before, [After|Values]) :-
    call(Goal, X, Y, Z, Before, After),
    scan(Xs, Ys, Zs, Goal, After, Values).

%!  scanl(:Goal, ?List1, ?List2, ?List3, ?List4, +Start, -Values) is nondet.
%   As scanl/4, along four lists in step.

scanl(Goal, List1, List2, List3, List4, Start, [Start|Values]) :-
    scan(List1, List2, List3, List4, Goal, Start, Values).

scan([], [], [], [], _, _, []).
scan([X|Xs], [Y|Ys], [Z|Zs], [W|Ws], Goal, Before, [After|Values]) :-
    call(Goal, X, Y, Z, W, Before, After),
    scan(Xs, Ys, Zs, Ws, Goal, After, Values).
