predicates p
goal
clauses p :- write(1).
