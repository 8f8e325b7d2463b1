:- module(even, [even/1]).
:- use_module(odd).
even(N) :- ( N =:= 0 -> true ; M is N - 1, odd(M) ).
