% A meta-interpreter with predicate_property and proof trees.
% Answer: 610

main :- forall(between(2, 130, _), once(run(_))), run(Answer), print(Answer), nl.

:- dynamic fib/2.
fib(0,1).
fib(1,1).
fib(N,F) :- N > 1, A is N-1, B is N-2, fib(A,X), fib(B,Y), F is X+Y.
solve(true,true) :- !.
solve((A,B),(P,Q)) :- !, solve(A,P), solve(B,Q).
solve(G,builtin(G)) :- predicate_property(G,built_in), !, call(G).
solve(G,(G:-P)) :- clause(G,B), solve(B,P).
run(F) :- solve(fib(14,F),_).
