domains file = log
predicates run
clauses
  run :- makewindow(1, 7, 7, "Title", 0, 0, 25, 80, 1, 255, "\218\191\192\217\196\179"), shiftwindow(W), cursor(Row, Column),
    cursor(3, 4), window_attr(7), scr_char(1, 1, 'x'), sound(5, 440), beep, trace(off), time(0, 0, 0, 0),
    write(W, Row, Column), nl,
    date(Year, Month, _), Year > 2000, Month <= 12, time(Hour, _, _, Hundredths), Hour < 24, Hundredths < 100,
    random(R), R >= 0, R < 1, random(1, I), write(I), nl,
    openwrite(log, "log.txt"), writedevice(log), writedevice(Device), write(Device), nl, closefile(log),
    openappend(log, "log.txt"), writedevice(log), write("more"), closefile(log),
    openread(log, "log.txt"), readdevice(log), readln(A), not(eof(log)), readln(B), eof(log), closefile(log),
    readdevice(Input), writedevice(Output), write(A, " ", B, " ", Input, " ", Output), nl, closefile(log),
    deletefile("log.txt"), not(trap(openread(log, "log.txt"), _, write("missing\n"))),
    substring("lantern", 2, 3, Part), searchchar("lantern", 't', At), bitand(6, 3, Bits), write(Part, At, Bits), nl.
goal run.
