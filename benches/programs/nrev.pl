% Naive reverse of a 30-element list: calls, list cells and first-argument indexing.
% Answer: [30,29,28]

main :-
    range(1, 30, List),
    (   between(1, 80000, _), nrev(List, _), fail
    ;   nrev(List, [A, B, C|_]), write([A, B, C]), nl
    ).

nrev([], []).
nrev([X|Xs], Reversed) :- nrev(Xs, Rest), app(Rest, [X], Reversed).

app([], Ys, Ys).
app([X|Xs], Ys, [X|Zs]) :- app(Xs, Ys, Zs).

range(N, N, [N]) :- !.
range(I, N, [I|Is]) :- J is I + 1, range(J, N, Is).
