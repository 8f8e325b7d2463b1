domains
  nl = integer*
predicates
  length(nl, integer)
  append(nl, integer, nl)
  sort(nl, nl)
  compare(integer, integer, symbol)
  plus(integer, integer, integer)
  div
clauses
  length([], 100).
  length([_|T], N) :- length(T, M), N = M + 1.
  append([], X, [X]).
  append([H|T], X, [H|R]) :- append(T, X, R).
  sort([A, B], [B, A]).
  compare(A, B, bigger) :- A > B, !.
  compare(_, _, not_bigger).
  plus(A, B, C) :- bound(A), bound(B), !, C = A + B.
  plus(A, B, C) :- free(A), A = C - B.
  div :-
    length([7, 7], N), append([1], N, L), write(L), nl,
    sort(L, S), write(S), nl,
    compare(N, 5, Word), write(Word), nl,
    plus(X, 2, 9), plus(X, X, Y), write(X, " ", Y), nl.
goal
  div.
