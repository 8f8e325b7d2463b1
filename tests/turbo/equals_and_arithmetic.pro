domains
  nums = integer*
predicates
  parity(integer)
  pick(real)
  run
clauses
  parity(N) :- 0 = N mod 2, !, write(N, " even"), nl.
  parity(N) :- N mod 2 >< 0, write(N, " odd"), nl.
  pick(4) :- write("matched four"), nl.
  run :-
    A = 2 + 3 * 4, write(A), nl,
    A - 5 = B, write(B), nl,
    A + 4 = B * 2, write("both sides agree"), nl,
    Q = 47 div 5, R = 47 mod 5, write(Q, " rest ", R), nl,
    H = 7 / 2, H > 3, H <= 3.5, H <> 3, write("a real half"), nl,
    W = 12 / 3, write(W), nl, pick(W),
    S = sqrt(81) + abs(-2), write(S), nl,
    T = trunc(6.8), U = round(6.8), write(T, " ", U), nl,
    M = -B + 1, write(M), nl,
    L = [A, B], L = [_|Rest], write(Rest), nl,
    parity(A), parity(B).
goal
  run.
