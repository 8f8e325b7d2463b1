% A producer and a consumer joined by freeze/2.
% Answer: 50005000

main :- forall(between(2, 65, _), once(run(_))), run(Answer), print(Answer), nl.

consume(L,S0,S) :- freeze(L,step(L,S0,S)).
step([],S,S).
step([X|T],S0,S) :- S1 is S0+X, consume(T,S1,S).
produce(0,L) :- !, L=[].
produce(N,L) :- L=[N|T], M is N-1, produce(M,T).
run(S) :- consume(L,0,S), produce(10000,L).
