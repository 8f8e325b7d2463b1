domains point = pt(integer, string)
predicates try(integer) tokens(string) run
clauses
  try(0) :- !, nl.
  try(N) :- readint(I), !, write(I, " "), M = N - 1, try(M).
  try(N) :- write("- "), M = N - 1, try(M).
  tokens(S) :- fronttoken(S, T, R), !, write("<", T, ">"), tokens(R).
  tokens(S) :- write("[", S, "]"), nl.
  run :- try(8), readreal(A), readreal(B), readreal(C), not(readreal(_)), write(A, " ", B, " ", C), nl,
    readln(Empty), Empty = "", readln(Line), tokens(Line), readterm(point, P), write(P), nl,
    not(readln("yes")), readchar(K), readchar(L), write(K, L), nl, readln(Last), write(Last), nl,
    not(readln(_)), not(readchar(_)), not(readint(_)),
    str_real(S, 2.50), str_real("1e2", R), not(str_char("ab", _)), not(frontstr(3, "ab", _, _)),
    not(isname("a b")), not(isname("1a")), not(concat("x", _, "abc")), fronttoken(J, "a", "b"), write(S, R, J), nl.
goal run.
