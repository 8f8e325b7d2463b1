domains
    file = f
    item = item(symbol, char); none
    items = item*
database
    seen(integer)  done
database - other
    kept(integer)
predicates
    seek_and_patch  terms  drain  stop
clauses
    seen(1). seen(2). done. kept(3).
    seek_and_patch :-
        file_str("t.txt", "hello"),
        openmodify(f, "t.txt"), filemode(f, 0), filepos(f, 1, 0), writedevice(f), write("a"), closefile(f),
        openread(f, "t.txt"), readdevice(f), filepos(f, -4, 2), readchar(C), filepos(f, At, 0), readln(Rest),
        closefile(f), write(C, " ", At, " ", Rest), nl.
    terms :-
        term_str(items, [item(a, 'b'), none], Text), term_str(items, Back, Text), write(Text, " ", Back), nl,
        N = val(integer, 7 / 2) + cast(real, 1), bitnot(N, M), write(N, " ", M), nl.
    drain :- retract(Fact), write(Fact), nl, fail.
    drain :- not(seen(_)), kept(3), retractall(_, other), not(kept(_)).
    stop :- errorexit.
goal
    keypressed, inkey(Key), sleep(100000), comline(""), writedevice(printer), field_str(1, 1, 3, "field"), write(Key), nl,
    seek_and_patch, terms, drain, date(_, _, _, Day), Day >= 1, Day <= 7,
    trap(stop, _, write("stopped\n")).
