% Fibonacci numbers: a recursion 100,000 calls deep on small integers, and one 10,000 deep on big ones.
% Answer: 345-502179

:- table fib/2, fib_modulo/2.

fib(0, 0).
fib(1, 1).
fib(N, F) :- N > 1, A is N - 1, B is N - 2, fib(A, FA), fib(B, FB), F is FA + FB.

fib_modulo(0, 0).
fib_modulo(1, 1).
fib_modulo(N, F) :- N > 1, A is N - 1, B is N - 2, fib_modulo(A, FA), fib_modulo(B, FB), F is (FA + FB) mod 1000003.

main :- fib_modulo(100000, Small), fib(10000, Big), Last is Big mod 1000003, write(Small-Last), nl.
