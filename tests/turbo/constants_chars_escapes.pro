constants
  shelves = 4
  mask = $1F
  title = "Stock\tlist"
  sizes = [2, 3, 5]
domains
  nums = integer*
predicates
  kind(char)
  run
clauses
  kind(C) :- '0' <= C, C <= '9', !, write(C, " digit\n").
  kind(C) :- C >= 65, C <= 90, !, write(C, " capital\n").
  kind(C) :- write(C, " other\n").
  run :-
    write(title, '\n'),
    N = shelves * mask, L = sizes, write(N, ' ', L), nl,
    write("c:\\bin 100% \65\66"), nl,
    kind('7'), kind('\75'), kind('?'),
    char_int('a', Code), Next = Code + 2, char_int(Ch, Next), write(Code, " ", Ch), nl.
goal
  run.
