domains ints = integer* reals = real*
predicates
  half(integer, integer)  show(integer)  digits(integer, integer)
  whole(real, integer)  root(real, real)  side(real, integer)  halves(reals, ints)
  divides(integer, integer, integer)  weight(real)  run
database kept(integer)
clauses
  half(N, H) :- H = N / 2.
  show(N) :- write(N, " ").
  digits(0, 0) :- !.
  digits(N, D) :- M = (N - N mod 10) / 10, digits(M, E), D = E + 1.
  whole(X, X).
  root(X, R) :- R = sqrt(X).
  side(A, S) :- root(A, S).
  halves([], []).
  halves([X|Xs], [H|Hs]) :- X / 2 = H, halves(Xs, Hs).
  divides(A, B, Q) :- Q = A / B.
  weight(4.0).
  run :- half(7, A), half(-7, B), show(A), show(B), nl,
    X = 10 / 4, write(X, " "), show(X), show(2.4), show(9 / 2), nl,
    digits(90210, D), whole(2.5, W), side(50, S), show(D), show(W), show(S), nl,
    halves([1, 2.2, 9], Hs), write(Hs), nl,
    not(divides(7, 2, 4)), divides(8, 2, 4), weight(4), Four = 2.5 * 1.6, weight(Four),
    assert(kept(X)), kept(K), write(K), nl,
    P = -7 div 2, Q = -7 mod 2, R = 7 mod -2, T = X mod 2, write(P, " ", Q, " ", R, " ", T), nl,
    Third = 1 / 3, Big = 1.5e20 * 2, Small = 1 / 1e7, write(Third, " ", Big, " ", Small), nl,
    F = log(1000) + ln(exp(2)) + sin(0) + cos(0) + tan(0), G = 4 * arctan(1), write(F, " ", G), nl,
    U = 2 - 3 - 4, V = -2 * 3 + 12 / 2 / 3, Y = round(-2.5) + trunc(-2.5), write(U, " ", V, " ", Y), nl.
goal run.
