predicates p(integer)
clauses
    p(1).
/*  p(2).  /* the old one */
    p(3).  */
    p(4).
goal p(N).
