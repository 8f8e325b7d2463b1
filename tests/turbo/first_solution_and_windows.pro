predicates
  stop(symbol)
  announce
goal
  makewindow(1, 7, 7, "Tram", 0, 0, 25, 80), clearwindow,
  announce, removewindow.
clauses
  stop(harbour). stop(museum). stop(depot).
  announce :- stop(S), S <> harbour, write("next stop: ", S), nl.
