% Loops through catch/3, call/N, assignment, woken goals and asserted rules leave nothing behind.
% Answer: done
% Memory: 32 MB

:- dynamic rule/2.

loop(0, _) :- !.
loop(N, Step) :- call(Step, N), M is N - 1, loop(M, Step).

backtrackable(N) :- b_setval(key, f(N, N, N)).
lasting(N) :- nb_setval(key, f(N, N, N)).
woken(N) :- freeze(X, true), X = N.
asserted(N) :- assertz((rule(N, M) :- M is N + 1)), rule(N, _), rule(N, _), retractall(rule(_, _)).

through_recovery(0) :- !.
through_recovery(N) :- M is N - 1, catch(throw(ball), ball, through_recovery(M)).

through_call(0) :- !.
through_call(N) :- M is N - 1, call((N > 0 -> through_call(M) ; true)).

main :-
    loop(1000000, backtrackable), loop(1000000, lasting), loop(500000, woken), loop(50000, asserted),
    through_recovery(1000000), through_call(1000000),
    write(done), nl.
