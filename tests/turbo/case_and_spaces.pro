domains
  n = integer
predicates
  Triple (n, n)
  SignOf(n)
  Main
clauses
  Triple (Start, EndValue) :- ENDVALUE = Start*3.
  SignOf(X) :- X<-1, !, write ("well below zero"), nl.
  signof(_) :- WRITE("not so low"), nl.
  Main :- triple (07, A), Write (A), nl,
          TRIPLE(-2, B), SignOf (B), not (B = A), signOf(A).
goal
  main.
