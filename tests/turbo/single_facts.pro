facts
  single counter(integer)
  determ flag
  nondeterm father(symbol Name, symbol Child)
predicates
  inc
  procedure show()
clauses
  counter(0).
  father(a,b). father(a,c).
  inc:-counter(X),Y=X+1,assert(counter(Y)).
  show():-father(_,_),inc,fail.
  show():-counter(X),write(X),nl.
goal
  show, father(X,Y).