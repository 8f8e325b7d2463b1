domains words = string*
predicates
  next(char, char)  digit(char, integer)  key(char)  code(integer)
  bigger(integer, integer)  bigger(string, string)  bigger(char, char)
  insert(string, words, words)  run
clauses
  next(C, D) :- D = C + 1.
  digit(C, N) :- N = C - '0'.
  key(13) :- write("enter "). key('\27') :- write("escape ").
  code(N) :- write(N, " ").
  bigger(A, B) :- A > B.
  insert(W, [H|T], [H|R]) :- W > H, !, insert(W, T, R).
  insert(W, L, [W|L]).
  run :- next('a', B), digit('7', N), write(B, N), nl,
    key('\r'), Esc = 26 + 1, key(Esc), code(B), code('A'), B <> 27, B = 98, nl,
    bigger(10, 9), bigger("9", "10"), bigger('b', 'B'), not(bigger(ab, abc)),
    insert(fig, ["Plum", date, figs], L), write(L), nl, L <> [], not(L <> L),
    not("12" = 12), upper_lower("FIG", "Fig"), upper_lower(U, 'q'), write([U]), nl,
    (B = 'x', write("no"); B = 'b', !, write("yes"); write("never")), nl, fail.
  run :- write("the cut in the branch did not cut the clause").
goal run.
