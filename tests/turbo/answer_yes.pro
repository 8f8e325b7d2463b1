predicates p(integer)
clauses p(1). p(1).
goal p(_).
