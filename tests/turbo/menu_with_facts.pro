domains
  item = string
  count = integer
facts - larder
  stock(item, count)
predicates
  nondeterm repeat
  nondeterm act(integer)
  nondeterm menu
clauses
  stock("rice", 2).
  repeat.
  repeat :- repeat.
  act(1) :- readln(I), readint(N), assertz(stock(I, N), larder).
  act(2) :- readln(I), retract(stock(I, N), larder), !, write("used ", N, " ", I), nl;
            write("none left"), nl.
  act(3) :- stock(I, N), write(I, ": ", N), nl, fail.
  act(4) :- retractall(stock(_, _)), asserta(stock(tea, 1)), asserta(stock(jam, 5)).
  act(0) :- write("closing"), nl, exit.
  menu :- repeat, readint(Choice), act(Choice), fail.
goal
  menu.
