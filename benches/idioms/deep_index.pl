% 400 static facts that differ two levels down.
% Answer: 1198

main :- forall(between(2, 895, _), once(run(_))), run(Answer), print(Answer), nl.

term_expansion(tables,Cs) :- findall(holds(at(obj(I),room),V),(between(1,400,I),V is I mod 7),Cs).
tables.
run(S) :- aggregate_all(sum(V),(between(1,400,I),holds(at(obj(I),room),V)),S).
