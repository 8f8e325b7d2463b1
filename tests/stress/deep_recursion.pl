% Non-tail recursion 5M deep.
% Answer: 5000000
% Memory: 1200 MB

upto(N, N, [N]) :- !.
upto(I, N, [I|T]) :- J is I+1, upto(J, N, T).
len([], 0).
len([_|T], N) :- len(T, M), N is M+1.
main :- upto(1, 5000000, L), len(L, N), write(N), nl.
