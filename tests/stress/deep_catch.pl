% A ball thrown past 1M catch/3 frames that do not match; then one rethrown through 100k that do.
% Answer: [bottom,100000]
% Memory: 500 MB

down(0) :- !, throw(bottom).
down(N) :- M is N-1, catch(down(M), other, true), keep(N).
again(0) :- !, throw(n(0)).
again(N) :- M is N-1, catch(again(M), n(K), (J is K+1, throw(n(J)))), keep(N).
keep(_).
main :- catch(down(1000000), A, true), catch(again(100000), n(B), true), write([A,B]), nl.
