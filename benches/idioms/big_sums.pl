% Sums of big integers: the rows of a triangle, and a sequence with three accumulators.
% Answer: 712265-919403

main :- forall(between(2, 40, _), once(run(_))), run(Answer), print(Answer), nl.

run(Middle-Last) :-
    rows(300, [1], Row), nth0(150, Row, Big), Middle is Big mod 999983,
    tribonacci(9000, 0, 0, 1, Huge), Last is Huge mod 999983.

rows(0, Row, Row) :- !.
rows(N, Row0, Row) :- sums([0|Row0], Row1), M is N - 1, rows(M, Row1, Row).

sums([Last], [Last]) :- !.
sums([A, B|Rest], [Sum|Sums]) :- Sum is A + B, sums([B|Rest], Sums).

tribonacci(0, A, _, _, A) :- !.
tribonacci(N, A, B, C, Last) :- D is A + B + C, M is N - 1, tribonacci(M, B, C, D, Last).
