predicates p(integer) t(real) run
clauses
p(1).%note
p(2)./*note*/p(08).p(-3).
/* comments /* do not nest */
t(1.0e3).t(2.5E-1).
run:-p(X),X<-1,B=X,Y=-B,write(Y),nl,fail.
run:-t(X),write(X,' '),fail.
run : - nl, p(X), X > = 8, X < > 9, !, write(X), nl,
  write("a\qb \"q\" \\", '\'', '\\', '"', '\65'), nl,
  write("50% /* not a comment */"), nl, Z=1,Z=1.
// a comment from another language
goal run.
