% maplist, call/N with partial goals, and control constructs built at run time.
% Answer: 469800

main :-
    findall(N, between(1, 500, N), Ns),
    (   between(1, 1900, _), run(Ns, _), fail
    ;   run(Ns, Result), write(Result), nl
    ).

run(Ns, Total) :-
    maplist(compose(add(3), times(7)), Ns, Scaled),
    maplist(add, Ns, Scaled, Sums),
    maplist(integer, Sums),
    keep(Sums, either(divides(3), divides(5)), Kept),
    forall(member(K, Kept), (K > 0, \+ K = 1)),
    fold(Kept, add, 0, Total).

compose(F, G, X, Z) :- call(F, X, Y), call(G, Y, Z).

either(P, Q, X) :- Goal = (call(P, X) -> true ; call(Q, X)), call(Goal).

add(X, Y, Z) :- Z is X + Y.
times(X, Y, Z) :- Z is X * Y.
divides(D, N) :- N mod D =:= 0.

keep([], _, []).
keep([X|Xs], Test, Kept) :- ( call(Test, X) -> Kept = [X|Rest] ; Kept = Rest ), keep(Xs, Test, Rest).

fold([], _, Result, Result).
fold([X|Xs], F, Sofar, Result) :- call(F, X, Sofar, Next), fold(Xs, F, Next, Result).
