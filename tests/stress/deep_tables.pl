% A memoised recursion a million calls deep works, and abolishing its tables gives their memory back.
% Answer: 500000500000-freed
% Memory: 600 MB

:- table sum/2.
sum(0, 0).
sum(N, S) :- N > 0, M is N - 1, sum(M, T), S is T + N.

used(Bytes) :- garbage_collect, statistics(memory, [Bytes|_]).

main :-
    used(Before), sum(1000000, S), used(Full), abolish_all_tables, used(After),
    (   Full > Before + 50000000, After < Before + 1000000 -> write(S-freed) ; write([Before, Full, After]) ), nl.
