% A tableau prover for propositional logic, on pigeonhole formulas and chains of equivalences.
% Answer: [4,open,2048,33546]

:- op(300, fy, ~).
:- op(400, xfy, &).
:- op(500, xfy, or).
:- op(600, xfy, implies).
:- op(700, xfy, iff).

main :-
    (   between(1, 28, _), verdicts(_), fail
    ;   verdicts(Verdicts), write(Verdicts), nl
    ).

verdicts(Verdicts) :- findall(V, (problem(F), ( closed([~F], [], [], 0, V) -> true ; V = open )), Verdicts).

problem((a implies b) & (b implies c) implies (a implies c)).
problem((a or b) implies (a & b)).
problem((a iff b iff c iff d iff e iff f iff g iff h) iff (h iff g iff f iff e iff d iff c iff b iff a)).
problem(~(Housed & Apart)) :-
    findall(in(P, 1) or in(P, 2) or in(P, 3), between(1, 4, P), Choices), all(Choices, Housed),
    findall(~(in(P, H) & in(Q, H)), (between(1, 3, H), between(1, 4, P), between(1, 4, Q), P < Q), Rules),
    all(Rules, Apart).

all([F], F) :- !.
all([F|Fs], F & Rest) :- all(Fs, Rest).

% closed(+Formulas, +True, +False, +Branches0, -Branches): every branch holds a contradiction.
closed([F|Fs], True, False, N0, N) :-
    (   both(F, A, B) -> closed([A, B|Fs], True, False, N0, N)
    ;   either(F, A, B) -> closed([A|Fs], True, False, N0, N1), closed([B|Fs], True, False, N1, N)
    ;   F = ~(~A) -> closed([A|Fs], True, False, N0, N)
    ;   F = ~A -> ( holds(A, True) -> N is N0 + 1 ; closed(Fs, True, [A|False], N0, N) )
    ;   holds(F, False) -> N is N0 + 1
    ;   closed(Fs, [F|True], False, N0, N)
    ).

both(A & B, A, B).
both(~(A or B), ~A, ~B).
both(~(A implies B), A, ~B).

either(A or B, A, B).
either(A implies B, ~A, B).
either(A iff B, A & B, ~A & ~B).
either(~(A & B), ~A, ~B).
either(~(A iff B), A & ~B, ~A & B).

holds(X, [Y|Ys]) :- ( X == Y -> true ; holds(X, Ys) ).
