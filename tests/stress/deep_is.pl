% is/2 on a 1M-deep left-nested sum.
% Answer: 1000000
% Memory: 250 MB

left(0, T, T) :- !.
left(N, A, T) :- M is N-1, left(M, A+1, T).
main :- left(1000000, 0, A), N is A, write(N), nl.
