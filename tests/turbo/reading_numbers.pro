domains
  marks = integer*
predicates
  collect(marks)
  sum(marks, integer, integer)
  run
clauses
  collect([M|Ms]) :- write("? "), readint(M), !, collect(Ms).
  collect([]).
  sum([], 0, 0).
  sum([M|Ms], S, N) :- sum(Ms, S0, N0), S = S0 + M, N = N0 + 1.
  run :-
    collect(Ms), nl, write(Ms), nl,
    sum(Ms, S, N), Mean = S / N, write("mean ", Mean), nl,
    readreal(F), Scaled = Mean * F, write("scaled ", Scaled), nl,
    write("again (y/n) "), readchar(K), K = 'n', write("bye"), nl.
goal
  run.
