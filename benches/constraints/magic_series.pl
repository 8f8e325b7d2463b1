% A series whose Ith element is the number of times that I occurs in it, by reified equations.
% Answer: [[18,2,1,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,1,0,0,0]]

:- use_module(library(clpfd)).

main :-
    length(Xs, 22),
    Xs ins 0..21,
    counts(Xs, 0, Xs),
    sum(Xs, #=, 22),
    findall(Xs, labeling([ff], Xs), Series),
    write(Series), nl.

counts([], _, _).
counts([Count|Counts], I, Xs) :-
    maplist(matches(I), Xs, Bs),
    sum(Bs, #=, Count),
    Next is I + 1,
    counts(Counts, Next, Xs).

matches(I, X, B) :- B #<==> X #= I.
