% A tokeniser and an expression grammar on codes.
% Answer: 265792000

main :- forall(between(2, 79, _), once(run(_))), run(Answer), print(Answer), nl.

ws --> [C], { code_type(C,space) }, !, ws.
ws --> [].
ds([D|T]) --> [D], { code_type(D,digit) }, !, ds(T).
ds([]) --> [].
f(N) --> ws, ds([D|T]), !, { number_codes(N,[D|T]) }, ws.
f(N) --> ws, "(", e(N), ")", ws.
t(N) --> f(A), ( "*", t(B) -> { N is A*B } ; { N=A } ).
e(N) --> t(A), ( "+", e(B) -> { N is A+B } ; { N=A } ).
run(S) :- atom_codes('12 + (345 * 6 + 78) * (9 + 10 * (11 + 12)) + 1300 * 14',Cs), aggregate_all(sum(N),(between(1,500,_),phrase(e(N),Cs)),S).
