% A 1M-element list written and read back.
% Answer: same
% Memory: 300 MB

upto(N, N, [N]) :- !.
upto(I, N, [I|T]) :- J is I+1, upto(J, N, T).
round_trip(T, U) :-
    open('term.tmp', write, O), writeq(O, T), write(O, ' .'), nl(O), close(O),
    open('term.tmp', read, I), read(I, U), close(I).
main :- upto(1, 1000000, L), round_trip(L, M), L == M, write(same), nl.
