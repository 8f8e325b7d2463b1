domains ages = integer*
predicates
  nondeterm age(symbol, integer)
clauses
  age(ida, 7). age("Omar", 9).
goal
  write("Pupils"), nl, age(Who, Age), Half = Age / 2, _Hidden = 1.
