% Cyclic terms through unify, ==, compare, copy_term, findall, term_variables.
% Answer: [=,1]
% Memory: 64 MB

tie(X, X).
main :- tie(X, f(X,V)), tie(Y, f(f(Y,V),V)), X = Y, X == Y, compare(O, X, Y),
    copy_term(X, Z), findall(Z, true, [W]), term_variables(W, Vs), length(Vs, N), write([O,N]), nl.
