% The directives of format/2 that print text and terms, and the mistakes that it reports.

main :- forall(case(Template, Args), show(Template, Args)), sinks.

show(Template, Args) :-
    writeq(Template), write(': '),
    catch(format(Template, Args), error(Formal, _), print(Formal)),
    nl.

portray(secret(_)) :- write(hidden).

case("~a ~a ~a", [a, "s", 1.5]).
case("~a", [f(x)]).
case("~w ~q ~p", ['A b'+"s", 'A b'+"s", 'A b'+"s"]).
case("~w ~q ~k", ['$VAR'(1), '$VAR'(1), [a, 'B'|X]+X+'$VAR'(1)+_]).
case("~p and ~p", [f(secret(1)), plain]).
case("~W", [f('A', 1+2), [quoted(true), ignore_ops(true)]]).
case("~c~c ~3c~0c ~*c", [104, 0x4e2d, 0'x, 0'y, 2, 0'z]).
case("~c", [a]).
case("~*c", [a, 0'x]).
case("~s ~s ~s ~s ~3s~s", [[104, 105], "hi", [h, i], hi, "abcdef", []]).
case("~s", [1]).
case("~i~w~~", [a, b]).
case("a~nb~2nc~0nd", []).
case("~Na~N~Nb", []).
case("a~@b~*c~@", [write(x), 2, 0'-, format("~p", ['Y'])]).
case("~w", hello).
case("~w", "text").
case("~w", [[1, 2]]).
case("~w and ~w", [a]).
case("~w", [a, b]).
case("~z", [a]).
case(atom, []).
case([0'a, 0'b], []).
case([a, b], []).
case(f(x), []).

sinks :-
    format(atom(A), "~w", [12]), format(string(S), "~w", [12]),
    format(codes(Codes), "~w", [12]), format(chars(Chars), "~p", [12]),
    format(codes(Open, Tail), "~w", [12]), Tail = [end],
    print([A, S, Codes, Chars, Open]), nl,
    format(user_output, "to ~w~n", [user_output]),
    ansi_format([bold, fg(red)], "no ~w on a pipe~n", [colour]).
