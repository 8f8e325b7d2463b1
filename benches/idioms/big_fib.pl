% Fibonacci 10,000 by accumulators.
% Answer: 271496360

main :- forall(between(2, 212, _), once(run(_))), run(Answer), print(Answer), nl.

f(0,A,_,A) :- !.
f(N,A,B,F) :- C is A+B, M is N-1, f(M,B,C,F).
run(R) :- f(10000,0,1,F), R is F mod 1000000007.
