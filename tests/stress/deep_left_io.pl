% 0+1+1+... (1M deep) written and read back.
% Answer: 1000000
% Memory: 400 MB

left(0, T, T) :- !.
left(N, A, T) :- M is N-1, left(M, A+1, T).
round_trip(T, U) :-
    open('term.tmp', write, O), writeq(O, T), write(O, ' .'), nl(O), close(O),
    open('term.tmp', read, I), read(I, U), close(I).
depth(0, N, N).
depth(T+1, A, N) :- B is A+1, depth(T, B, N).
main :- left(1000000, 0, A), round_trip(A, B), depth(B, 0, N), write(N), nl.
