% Lambdas, with library(yall) imported, so that SWI-Prolog compiles them.
% Answer: 1003000

main :- forall(between(2, 369, _), once(run(_))), run(Answer), print(Answer), nl.

:- use_module(library(apply)).
:- use_module(library(yall)).
run(S) :- numlist(1,2000,L), maplist([X,Y]>>(Y is X+3),L,M), include([Z]>>(Z mod 2 =:= 0),M,E), foldl([A,B,C]>>(C is A+B),E,0,S).
