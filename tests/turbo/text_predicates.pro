predicates
  pieces(string)
  kind(string, symbol)
  run
clauses
  pieces(S) :- fronttoken(S, T, Rest), !, kind(T, K), write(T, " ", K), nl, pieces(Rest).
  pieces(_).
  kind(T, name) :- isname(T), !.
  kind(T, number) :- str_int(T, _), !.
  kind(_, mark).
  run :-
    pieces("bay_2 = -40;"),
    concat("lamp", "post", W), str_len(W, N), write(W, " ", N), nl,
    concat(Front, "post", W), concat("la", Back, W), write(Front, "/", Back), nl,
    frontstr(3, W, A, B), write(A, "+", B), nl,
    frontchar(W, C, Tail), str_char(CS, C), upper_lower(Up, CS), concat(Up, Tail, Cap), write(Cap), nl,
    frontchar(Built, 'c', "lamp"), upper_lower("LOUD", Quiet), write(Built, " ", Quiet), nl,
    not(frontchar("", _, _)),
    str_int("0042", I), J = I + 1, str_int(JS, J), concat("no.", JS, Tag), write(Tag), nl.
goal
  run.
