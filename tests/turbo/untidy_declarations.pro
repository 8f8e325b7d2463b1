domains
  t = leaf; nil n = integer
  name,
  town = symbol.
  i=integer,r=real
  tree = reference node(tree, name Label, tree);
         tip()
  row = integer * table = row*
  small = byte big = long
predicates
  single(name)  determ first(row, i)  nondeterm
  lives(name, town) - (i,o), (o,i) (o,o)
  multi pick(i) - determ (i) nondeterm (o)
  nothing(name)
  reference(name). div(i, i, i) mod
  tall
    (tree)
  sum(integer*, small)
  sum(table, big, big)
  facts(i, i)
  failure never() - ()
clauses
  single(ola). lives(ola, "Oslo").
  first([H|_], H).
  pick(1). pick(2).
  reference(X):-lives(X,_),not(nothing(X)).
  div(A,B,C):-C=A div B.
  tall(node(node(_,_,_),_,_)).
  sum([],0). sum([H|T],S):-sum(T,R),S=R+H.
  sum([],S,S). sum([Row|Rows],A,S):-sum(Row,B),C=A+B,sum(Rows,C,S).
  facts(0,1):-!.
  facts(N,F):-M=N-1,facts(M,G),F=N*G.
  never:-fail.
  mod :- reference(X), single(X), write(X), nl, div(17,5,Q), first([Q],F), write(F), nl,
    tall(node(node(tip,a,tip()),b,tip)), sum([[1,2],[3]],0,S), facts(S,G), write(G), nl,
    not(never), pick(2).
goal mod.
