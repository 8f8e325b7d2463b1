% A program words its own messages, and intercepts them.
:- multifile prolog:message//1, prolog:error_message//1, prolog:message_context//1.
:- multifile user:message_hook/3, user:message_property/2.

prolog:message(no_route(A, B)) --> ['no route from ~w to ~w'-[A, B]].
prolog:message(two_lines) --> [first, nl, ansi(bold, 'second ~w', [line])].
prolog:message(error(own, _)) --> ['an error in my own words'].
prolog:error_message(stuck(State)) --> ['stuck at ~w'-[State]].
prolog:message_context(depth(Depth)) --> [nl, 'at depth ~w'-[Depth]].

user:message_hook(_, warning, Lines) :- print_message_lines(user_output, 'note: ', Lines).
user:message_hook(error(type_error(_, _), _), error, [_|_]) :- writeln('a standard error has lines too').
user:message_hook(no_route(_, _), silent, _) :- writeln('a silent message is offered too').

user:message_property(report, stream(user_output)).
user:message_property(report, prefix('~N>> ')).

main :-
    forall(member(Message,
                  [ no_route(arad, iasi), two_lines, format("~w moves", [3]), error(own, _), error(stuck(a), _),
                    error(stuck(a), depth(2)), error(stuck(a), context(solve/2, 'no moves'))
                  ]),
           print_message(warning, Message)),
    print_message(error, error(type_error(integer, a), _)),
    print_message(silent, no_route(a, b)),
    print_message(report, two_lines),
    message_to_string(two_lines, String), print(String), nl,
    phrase(prolog:translate_message(no_route(a, b)), Translated), print(Translated), nl,
    forall(member(Prefix-Lines,
                  [ 'P '-[], 'P '-[a, flush], 'P '-[at_same_line, a], '~w: '-[x]-[a, nl, b], kind(error)-[a, nl, b],
                    kind(warning)-[a], kind(informational)-[a], 'P '-[a, nl], 'P '-[url('f.pl':3), full_stop]
                  ]),
           ( print_message_lines(user_output, Prefix, Lines), writeln('|') )).
