% A 1M-deep left-nested term through unify, compare, copy_term, findall, sort, term_variables.
% Answer: [<,=,1]
% Memory: 500 MB

left(0, T, T) :- !.
left(N, A, T) :- M is N-1, left(M, A+1, T).
differ(O) :- left(1000000, a, A), left(1000000, b, B), A \= B, compare(O, A, B).
main :- differ(P), left(1000000, X, A), left(1000000, Y, B), A = B, X == Y, compare(O, A, B),
    copy_term(A, C), findall(C, true, [D]), sort([A,B], [_]), term_variables(D, Vs),
    length(Vs, N), write([P,O,N]), nl.
