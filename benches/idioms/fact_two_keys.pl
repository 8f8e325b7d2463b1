% Looking up a static table by two arguments together.
% Answer: 25881

main :- forall(between(2, 105, _), once(run(_))), run(Answer), print(Answer), nl.

term_expansion(tables,Cs) :- findall(cell(X,Y,V),(between(1,100,X),between(1,100,Y),V is X*Y mod 7),Cs).
tables.
run(S) :- aggregate_all(sum(V),(between(1,100,X),between(1,100,Y),cell(X,Y,V)),S).
