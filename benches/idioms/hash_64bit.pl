% A linear congruential generator, whose products pass 2^60.
% Answer: 2742818186

main :- forall(between(2, 262, _), once(run(_))), run(Answer), print(Answer), nl.

go(0,X,X) :- !.
go(N,X,R) :- Y is (X*1103515245+12345) mod 4294967296, M is N-1, go(M,Y,R).
run(R) :- go(20000,42,R).
