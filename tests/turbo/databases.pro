domains colour = red; green  chars = char*
facts
  number(integer, real)
  single counter(integer)
  flag
database - paints
  determ paint(colour, chars, string)
predicates
  bump  list  run  evaluate(integer, integer)  format(string, string)  write_value(integer)
clauses
  counter(0).
  number(1, 2.0).
  evaluate(A, A).  format(A, A).  write_value(_).
  bump :- counter(N), M = N + 1, assert(counter(M)).
  list :- number(A, B), write(A, ":", B, " "), fail.
  list :- paint(C, L, S), write(C, L, S, " "), fail.
  list :- flag, write("flag "), fail; nl.
  run :- not(flag), bump, bump, findall(N, counter(N), Ns), write(Ns), nl,
    asserta(Number(0, 1 / 4)), assertz(flag), assert(paint(red, ['a'], "x \"y\""), paints), list,
    save("plain.dba"), save("paints.dba", paints),
    file_str("plain.dba", Plain), file_str("paints.dba", Paints), write(Plain, Paints),
    retractall(_), list, retractall(_, paints), list, consult("paints.dba", paints), list,
    file_str("more.dba", "NUMBER(5,6.0).\r\n\r\nnumber(7,0.5)\r\n"), consult("more.dba"), number(5, 6), list,
    evaluate(1, _), format(a, _), write_value(1),
    retract(number(X, _)), write(X), nl, fail.
goal run.
