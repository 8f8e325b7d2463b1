% Sorting by an order that the program defines.

:- module(sort, [predsort/3]).

:- meta_predicate predsort(3, +, -).

%!  predsort(:Compare, +List, -Sorted) is semidet.
%   Merge-sorts List by call(Compare, Order, A, B), where Order is `<`, `>`, or `=` to drop B.

predsort(Compare, List, Sorted) :-
    must_be(list, List),
    length(List, Length),
    sort_front(Length, List, _, Compare, Result),
    Sorted = Result.

% sort_front(+Count, +List, -Rest, +Compare, -Sorted): sorts the first Count elements.
sort_front(Count, List, Rest, Compare, Sorted) :-
    (   Count >= 2
    ->  Half is Count // 2,
        Others is Count - Half,
        sort_front(Half, List, Middle, Compare, Front),
        sort_front(Others, Middle, Rest, Compare, Back),
        merge_runs(Front, Back, Compare, Sorted)
    ;   Count =:= 1
    ->  List = [Only|Rest],
        Sorted = [Only]
    ;   Rest = List,
        Sorted = []
    ).

merge_runs([], Ys, _, Ys).
merge_runs([X|Xs], Back, Compare, Merged) :-
    (   Back = [Y|Ys]
    ->  call(Compare, Order, X, Y),
        take(Order, X, Xs, Y, Ys, Compare, Merged)
    ;   Merged = [X|Xs]
    ).

take(<, X, Xs, Y, Ys, Compare, [X|Merged]) :-
    merge_runs(Xs, [Y|Ys], Compare, Merged).
take(=, X, Xs, _, Ys, Compare, [X|Merged]) :-
    merge_runs(Xs, Ys, Compare, Merged).
take(>, X, Xs, Y, Ys, Compare, [Y|Merged]) :-
    merge_runs([X|Xs], Ys, Compare, Merged).
