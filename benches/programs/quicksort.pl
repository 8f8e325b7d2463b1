% Quicksort and merge sort of pseudo-random lists: shallow backtracking and cuts.
% Answer: [42,89,144]

main :-
    numbers(1000, 42, List),
    (   between(1, 400, _), both(List, _), fail
    ;   both(List, [A, B, C|_]), write([A, B, C]), nl
    ).

both(List, Sorted) :- quicksort(List, Sorted, []), merge_sort(List, Sorted).

quicksort([], Sorted, Sorted).
quicksort([Pivot|Xs], Sorted, Tail) :-
    split(Xs, Pivot, Small, Large),
    quicksort(Small, Sorted, [Pivot|Middle]),
    quicksort(Large, Middle, Tail).

split([], _, [], []).
split([X|Xs], Pivot, [X|Small], Large) :- X =< Pivot, !, split(Xs, Pivot, Small, Large).
split([X|Xs], Pivot, Small, [X|Large]) :- split(Xs, Pivot, Small, Large).

merge_sort([], []) :- !.
merge_sort([X], [X]) :- !.
merge_sort(List, Sorted) :-
    deal(List, As, Bs), merge_sort(As, SortedAs), merge_sort(Bs, SortedBs), join(SortedAs, SortedBs, Sorted).

deal([], [], []).
deal([X|Xs], [X|As], Bs) :- deal(Xs, Bs, As).

join([], Ys, Ys) :- !.
join(Xs, [], Xs) :- !.
join([X|Xs], [Y|Ys], [Z|Zs]) :-
    (   X =< Y
    ->  Z = X, join(Xs, [Y|Ys], Zs)
    ;   Z = Y, join([X|Xs], Ys, Zs)
    ).

numbers(0, _, []) :- !.
numbers(N, Seed, [Seed|Rest]) :- Next is (Seed * 75 + 74) mod 65537, M is N - 1, numbers(M, Next, Rest).
