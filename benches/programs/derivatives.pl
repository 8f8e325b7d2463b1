% Symbolic differentiation and simplification: switching on functors, and building nested terms.
% Answer: [61,2,78]

main :-
    (   between(1, 7000, _), third_derivatives(_), fail
    ;   third_derivatives(Sizes), write(Sizes), nl
    ).

third_derivatives(Sizes) :- findall(Size, (formula(F), derive(3, F, D), size(D, Size)), Sizes).

formula((x + 1) * (x ^ 2 + 2) * (x ^ 3 - 3)).
formula(log(log(x)) / x).
formula(sin(x * x) * exp(2 * x) + cos(x)).

derive(0, F, F) :- !.
derive(N, F, Result) :- d(F, x, Raw), tidy(Raw, D), M is N - 1, derive(M, D, Result).

d(U + V, X, DU + DV) :- !, d(U, X, DU), d(V, X, DV).
d(U - V, X, DU - DV) :- !, d(U, X, DU), d(V, X, DV).
d(U * V, X, DU * V + U * DV) :- !, d(U, X, DU), d(V, X, DV).
d(U / V, X, (DU * V - U * DV) / V ^ 2) :- !, d(U, X, DU), d(V, X, DV).
d(U ^ N, X, N * U ^ M * DU) :- !, M is N - 1, d(U, X, DU).
d(sin(U), X, cos(U) * DU) :- !, d(U, X, DU).
d(cos(U), X, -1 * sin(U) * DU) :- !, d(U, X, DU).
d(exp(U), X, exp(U) * DU) :- !, d(U, X, DU).
d(log(U), X, DU / U) :- !, d(U, X, DU).
d(X, X, 1) :- !.
d(_, _, 0).

tidy(U + V, R) :- !, tidy(U, A), tidy(V, B), sum(A, B, R).
tidy(U - V, R) :- !, tidy(U, A), tidy(V, B), ( B == 0 -> R = A ; R = A - B ).
tidy(U * V, R) :- !, tidy(U, A), tidy(V, B), product(A, B, R).
tidy(U / V, A / B) :- !, tidy(U, A), tidy(V, B).
tidy(U ^ 1, R) :- !, tidy(U, R).
tidy(U, U).

sum(0, B, B) :- !.
sum(A, 0, A) :- !.
sum(A, B, R) :- integer(A), integer(B), !, R is A + B.
sum(A, B, A + B).

product(0, _, 0) :- !.
product(_, 0, 0) :- !.
product(1, B, B) :- !.
product(A, 1, A) :- !.
product(A, B, R) :- integer(A), integer(B), !, R is A * B.
product(A, B, A * B).

size(U + V, N) :- !, size(U, A), size(V, B), N is A + B.
size(U * V, N) :- !, size(U, A), size(V, B), N is A + B.
size(U / V, N) :- !, size(U, A), size(V, B), N is A + B.
size(_, 1).
