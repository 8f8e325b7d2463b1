DOMAINS
  weights = integer *
  labels = symbol*.
PREDICATES
  nondeterm crate(symbol, integer).
  heavy(symbol) - nondeterm (o)
  add(INTEGER Left, integer Right, integer) - procedure (i,i,o)
  show(weights)
  show(labels)
CLAUSES
  crate(figs, 12). crate(salt, 40). crate(nails, 31).
  heavy(C) :- crate(C, W), W > 30.
  add(A, B, C) :- C = A + B.
  show([]) :- nl.
  show([H|T]) :- write("<", H, ">"), show(T).
PREDICATES
  nondeterm report()
CLAUSES
  report() :-
    findall(C, heavy(C), Cs), show(Cs),
    findall(W, crate(_, W), Ws), show(Ws), write(Ws), nl,
    findall(N, crate(tea, N), None), write(None), nl,
    add(12, 40, Sum), write(Sum), nl.
GOAL
  report().
