% 1M asserted facts, each looked up by first argument.
% Answer: 1000000
% Memory: 400 MB

:- dynamic(pair/2).
fill :- between(1, 1000000, I), J is 2000001-I, assertz(pair(I, J)), fail.
fill.
main :- fill, findall(x, (between(1, 1000000, I), pair(I, _)), L), length(L, N), write(N), nl.
