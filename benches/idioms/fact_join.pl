% Joins over static tables of 5,000 facts.
% Answer: 10919

main :- forall(between(2, 57, _), once(run(_))), run(Answer), print(Answer), nl.

term_expansion(tables,Cs) :- findall(parent(P,C),(between(2,5000,I),J is I//3,atom_concat(p,J,P),atom_concat(p,I,C)),A),
    findall(age(P,Y),(between(0,5000,I),atom_concat(p,I,P),Y is I*31 mod 90),B), append(A,B,Cs).
tables.
cousin(X,Y) :- parent(P,X), parent(G,P), parent(G,Q), P \== Q, parent(Q,Y).
run(N) :- aggregate_all(count,(age(X,A),A > 45,cousin(X,Y),age(Y,B),B < A),N).
