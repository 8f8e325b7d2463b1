domains
  file = diary
database
  visit(string, integer)
predicates
  copy_lines
  list_visits
  run
clauses
  copy_lines :- eof(diary), !.
  copy_lines :- readln(L), write("> ", L), nl, copy_lines.
  list_visits :- visit(Place, Day), write(Place, " on day ", Day), nl, fail.
  list_visits.
  run :-
    openwrite(diary, "diary.tmp"), writedevice(diary),
    write("rain"), nl, write("wind ", 6), nl,
    writedevice(screen), closefile(diary),
    openread(diary, "diary.tmp"), readdevice(diary), copy_lines,
    readdevice(keyboard), closefile(diary),
    assert(visit("Old Mill", 3)), assert(visit(quarry, 9)),
    save("visits.tmp"), retractall(visit(_, _)), list_visits,
    not(existfile("absent.tmp")), existfile("visits.tmp"),
    consult("visits.tmp"), list_visits.
goal
  run.
