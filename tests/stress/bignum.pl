% 2^100000 and 5000! exactly (^ rather than **, which is float power in ISO systems).
% Answer: [30103,16326,5000]
% Memory: 64 MB

fact(0, 1) :- !.
fact(N, F) :- M is N-1, fact(M, G), F is N*G.
digits(N, D) :- number_codes(N, Cs), length(Cs, D).
main :- P is 2^100000, digits(P, A), fact(5000, F), digits(F, B), fact(4999, G), Q is F//G, write([A,B,Q]), nl.
