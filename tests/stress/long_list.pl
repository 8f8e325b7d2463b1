% A 1M-element list through unify, compare, copy_term, findall, assert, sort, term_variables.
% Answer: [=,1000000]
% Memory: 400 MB

:- dynamic(kept/1).
upto(N, N, [N]) :- !.
upto(I, N, [I|T]) :- J is I+1, upto(J, N, T).
main :- upto(1, 1000000, A), upto(1, 1000000, B), A = B, compare(O, A, B),
    copy_term(A, C), findall(C, true, [D]), assertz(kept(D)), kept(E), sort(E, S), S == A,
    length(Vs, 1000000), term_variables(Vs, Ws), length(Ws, N), write([O,N]), nl.
