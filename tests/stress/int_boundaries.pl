% +, -, *, //, abs, shift, compare and clause indexing either side of 2^59..2^64. Prints what went wrong.
% Answer: []
% Memory: 64 MB

:- dynamic(seen/1).
pow(59, '576460752303423488').
pow(60, '1152921504606846976').
pow(61, '2305843009213693952').
pow(62, '4611686018427387904').
pow(63, '9223372036854775808').
pow(64, '18446744073709551616').
dbl(0, 1) :- !.
dbl(K, P) :- J is K-1, dbl(J, Q), P is Q+Q.
is_text(E, A) :- N is E, number_codes(N, Cs), atom_codes(A, Cs).
check(add, _, P, A) :- M is P-1, is_text(M+1, A).
check(mul, K, _, A) :- J is K-30, dbl(J, Q), is_text(Q*1073741824, A).
check(neg, _, P, A) :- M is -P, is_text(-M, A), is_text(abs(M), A).
check(quot, _, P, A) :- M is -P, is_text(M // -1, A), 0 =:= M mod -1, 0 =:= M rem -1.
check(shift, K, _, A) :- is_text(1 << K, A).
check(power, K, _, A) :- is_text(2^K, A).
check(order, _, P, _) :- M is P-1, M < P, M @< P, Q is M+1, Q == P, 1 is P-M.
check(index, _, P, _) :- assertz(seen(P)), Q is (P*4)//4, seen(Q).
name_of(N) :- N = add ; N = mul ; N = neg ; N = quot ; N = shift ; N = power ; N = order ; N = index.
main :- findall(N-K, (pow(K, A), name_of(N), \+ catch((dbl(K, P), check(N, K, P, A)), _, fail)), Bad), write(Bad), nl.
