predicates p(integer)
clauses p(1).
goal p(X), X > 1
