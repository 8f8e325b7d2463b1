% ../magic_series.pl, for GNU Prolog's solver.

main :-
    length(Xs, 22),
    fd_domain(Xs, 0, 21),
    counts(Xs, 0, Xs),
    total(Xs, 22),
    findall(Xs, fd_labeling(Xs, [variable_method(ff)]), Series),
    write(Series), nl.

counts([], _, _).
counts([Count|Counts], I, Xs) :-
    maplist(matches(I), Xs, Bs),
    total(Bs, Count),
    Next is I + 1,
    counts(Counts, Next, Xs).

matches(I, X, B) :- B #<=> X #= I.

total([], 0).
total([X|Xs], Total) :- Total #= X + Rest, total(Xs, Rest).
