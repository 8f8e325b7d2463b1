% Powers of 1 + x + y + z as sparse polynomials: merging ordered lists, with arithmetic.
% Answer: 455-16777216

main :-
    (   between(1, 150, _), run(_), fail
    ;   run(Result), write(Result), nl
    ).

run(Terms-Sum) :-
    power(12, [t(1, e(0, 0, 0)), t(1, e(0, 0, 1)), t(1, e(0, 1, 0)), t(1, e(1, 0, 0))], P),
    length(P, Terms), coefficients(P, 0, Sum).

power(1, P, P) :- !.
power(N, P, R) :- N mod 2 =:= 0, !, H is N // 2, power(H, P, Q), multiply(Q, Q, R).
power(N, P, R) :- M is N - 1, power(M, P, Q), multiply(P, Q, R).

multiply([], _, []).
multiply([T|Ts], Q, R) :- scale(Q, T, Scaled), multiply(Ts, Q, Rest), add(Scaled, Rest, R).

scale([], _, []).
scale([t(A, e(X1, Y1, Z1))|Ts], t(B, e(X2, Y2, Z2)), [t(C, e(X, Y, Z))|Us]) :-
    C is A * B, X is X1 + X2, Y is Y1 + Y2, Z is Z1 + Z2,
    scale(Ts, t(B, e(X2, Y2, Z2)), Us).

add([], Q, Q) :- !.
add(P, [], P) :- !.
add([t(A, E)|P], [t(B, F)|Q], R) :- compare(Order, E, F), add(Order, t(A, E), P, t(B, F), Q, R).

add(<, S, P, T, Q, [S|R]) :- add(P, [T|Q], R).
add(>, S, P, T, Q, [T|R]) :- add([S|P], Q, R).
add(=, t(A, E), P, t(B, _), Q, [t(C, E)|R]) :- C is A + B, add(P, Q, R).

coefficients([], Sum, Sum).
coefficients([t(C, _)|Ts], Sum0, Sum) :- Sum1 is Sum0 + C, coefficients(Ts, Sum1, Sum).
