clauses
 parent(tom,bob).
 parent(bob,ann).
 gp(X,Z):-parent(X,Y),parent(Y,Z).
goal gp(X,Y).