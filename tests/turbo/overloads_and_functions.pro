domains
 letters = char*  numbers = integer*
predicates
 append(letters, letters, letters)
 append(numbers, numbers, numbers)
 integer triple(integer)
 real half(real) - procedure (i)
 random(integer, integer, integer)
clauses
 append([], L, L).
 append([H|T], L, [H|R]) :- append(T, L, R).
 triple(N, T) :- T = N * 3.
 half(X, Y) :- Y = X / 2.
 random(Low, High, N) :- Width = High - Low, random(Width, K), N = Low + K.
goal
 append(['a'], ['b'], Letters), append([1], [2], Numbers), write(Letters, Numbers), nl,
 X = triple(3) + 1, write(X, " ", half(triple(X) - 1)), nl,
 random(4, 5, Four), write(Four, " on
two lines"), nl.
