predicates
  fare(string, integer, real)
  table
clauses
  fare("ferry", 3, 4.5).
  fare("funicular", 12, 10.126).
  table :- fare(Name, Stops, Price),
           writef("%-8.6|%4|%7.2f|\n", Name, Stops, Price), fail.
  table :- writef("% rows of %\n", 2, "fares").
goal
  table.
