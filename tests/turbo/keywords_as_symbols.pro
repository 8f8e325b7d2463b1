domains
  s=symbol
predicates
  p(s,s)
  q(s)
clauses
  p(a,b).
  p(b,c).
  q(X):-p(X,Y),not(X=Y),not(p(Y,_)).
  q(X):-p(X,_),X<>"a",X><b.
  q(mod). q(div). q(goal). q(facts). q(database). q(clauses). q(is). q(not).
goal
  q(X),write(X),nl,fail;
  write("end"),nl,readchar(_).