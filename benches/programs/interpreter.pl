% A meta-interpreter that builds proofs, over clause/2.
% Answer: 720-1656

:- dynamic(add/3).
:- dynamic(times/3).
:- dynamic(factorial/2).
:- dynamic(numeral/2).

main :-
    (   between(1, 600, _), run(_), fail
    ;   run(Result), write(Result), nl
    ).

run(Value-Steps) :- solve((numeral(6, Six), factorial(Six, F), numeral(Value, F)), Proof), !, steps(Proof, 0, Steps).

solve(true, true) :- !.
solve((A, B), (ProofA, ProofB)) :- !, solve(A, ProofA), solve(B, ProofB).
solve(Goal, given) :- primitive(Goal), !, call(Goal).
solve(Goal, (Goal :- Proof)) :- clause(Goal, Body), solve(Body, Proof).

primitive(_ is _).
primitive(_ > _).
primitive(var(_)).
primitive(nonvar(_)).

steps(true, N, N).
steps(given, N, N).
steps((A, B), N0, N) :- steps(A, N0, N1), steps(B, N1, N).
steps((_ :- Proof), N0, N) :- N1 is N0 + 1, steps(Proof, N1, N).

add(z, Y, Y).
add(s(X), Y, s(Z)) :- add(X, Y, Z).

times(z, _, z).
times(s(X), Y, Z) :- times(X, Y, W), add(Y, W, Z).

factorial(z, s(z)).
factorial(s(N), F) :- factorial(N, G), times(s(N), G, F).

numeral(0, z).
numeral(N, s(X)) :- nonvar(N), N > 0, M is N - 1, numeral(M, X).
numeral(N, s(X)) :- var(N), numeral(M, X), N is M + 1.
