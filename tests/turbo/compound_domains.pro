domains
  shape = square(side); oblong(side, side);
          dot side = integer
  pile = on(shape, pile); floor
predicates
  area(shape, integer)
  total(pile, integer)
  run
clauses
  area(square(S), A) :- A = S * S.
  area(oblong (W, H), A) :- A = W * H.
  area(dot, 0).
  total(floor, 0).
  total(on(Top, Below), Sum) :- area(Top, A), total(Below, B), Sum = A + B.
  run :-
    P = on(square(3), on(dot, on(oblong(2, 8), floor))),
    total(P, Sum), write("area ", Sum), nl,
    P = on(_, on(Second, _)), write("second is ", Second), nl.
goal
  run.
