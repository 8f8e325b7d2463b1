predicates p(integer) unused
clauses p(1). unused :- write(1).
goal p(2).
