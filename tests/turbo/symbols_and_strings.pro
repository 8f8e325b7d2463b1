predicates
  colour(symbol, string)
  ask
  order(string, string)
  run
clauses
  colour(plum, "violet").
  colour("lime", green).
  colour("Blood Orange", "red").
  ask :- readln(Fruit), colour(Fruit, C), !, write(Fruit, " is ", C), nl.
  ask :- write("never heard of it"), nl.
  order(A, B) :- A < B, !, write(A, " before ", B), nl.
  order(A, B) :- A <> B, !, write(A, " after ", B), nl.
  order(A, _) :- write(A, " twice"), nl.
  run :- ask, ask, ask, ask,
         colour(lime, "green"), colour("plum", violet), write("same text"), nl,
         order("pear", "pears"), order("fig", "Fig"), order(kiwi, "kiwi").
goal
  run.
