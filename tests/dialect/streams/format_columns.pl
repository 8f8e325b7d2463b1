% Column stops and fills in format/2.

main :-
    forall(case(Template, Args), (format(Template, Args), nl)),
    write(abc), format("~t~w~10|~n", [x]),
    write(abc), format("~w~t~6+|~n", [x]),
    write(abc), format("~|~w~t~6+|~n", [x]),
    write(abc), format(atom(A), "~t~w~4|", [x]), writeq(A), nl,
    forall(member(Name-Cost, [bread-2.5, caviar-1200]), format("~w~t~12|~t~2f~10+~n", [Name, Cost])).

case("~w~10|~w", [a, b]).
case("~t~w~10|", [c]).
case("~t~w~t~11|x", [d]).
case("~t~w~t~10|x", [d]).
case("~`-t~20|", []).
case("~`*t~w~`.t~`=t~20|", [e]).
case("~`at~`bt~`ct~`dt~7|", []).
case("~w~+~w~+~w~3+x", [a, b, cdefg]).
case("~w~3|~w~3+x~t~2+y", [abcdef, b]).
case("~w~t~|~w~t~5+|", [abc, d]).
case("~w~t~8|x", ['a\nb']).
case("~t~w~8|x", ['a\nb']).
case("~w~t~12|x", ['a\tb']).
case("~w~t~8|x", [été]).
case("ab~tcd", []).
case("~42t~5|", []).
case("~*t~*|", [0'x, 5]).
case("a~4|b~nc~4+d", []).
case("~@~t~10|b", [write(x)]).
case("~t~p~10|b", ['X']).
case("~w~t~10|~w~t~20|~w", [abcdefghijkl, f, g]).
case("~w~5|~w~t~8+~w~t~20|~w", [abcdefg, hh, g, x]).
case("~t~w~5|~t~w~15|~t~w~4+", [abcdefg, hh, g]).
