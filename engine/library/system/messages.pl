% Messages that programs print, and the hooks by which they word and intercept them. The standard's error terms are put
% in words by src/diagnostics.
%
% A message term is translated into a list of lines, which is offered to the hooks, and printed if none takes it.

:- module('$messages',
          [ print_message/2, print_message_lines/3, message_to_string/2, translate_message//1, '$offer_held'/1,
            '$own_text'/2
          ]).

%!  print_message(+Kind, +Message) is det.
%   Reports an error term, a text, format(Template, Arguments) or a term that prolog:message//1 words, unless
%   message_hook/3 takes it. Kind is error, warning, informational or silent.
print_message(Kind, Message) :-
    (   is_intercepted(Kind, Message)
    ->  true
    ;   Kind == silent
    ->  true
    ;   own_lines(Message, Lines)
    ->  print_lines(Kind, Lines)
    ;   has_property(Kind, _)
    ->  translate_message(Message, Lines, []),
        print_lines(Kind, Lines)
    ;   '$report_message'(Kind, Message)
    ).

% A hook may print a message of its own, which is then not offered to it again.
is_intercepted(Kind, Message) :-
    '$member'(Hook, [thread_message_hook, message_hook]),
    current_predicate(user:Hook/3),
    ( nb_current('$offered', Offered) -> true ; Offered = [] ),
    \+ ( '$member'(Earlier, Offered), Earlier =@= Message ),
    translate_message(Message, Lines, []),
    \+ \+ ( b_setval('$offered', [Message|Offered]), call(user:Hook, Message, Kind, Lines) ).

% '$offer_held'(?Ball): runs the hooks on the loader's messages. If Ball is given, the last of them is about that.
'$offer_held'(Ball) :-
    (   '$next_held'(Kind, Text)
    ->  ( nonvar(Ball), \+ '$holds_messages' -> Message = Ball ; Message = format('~w', [Text]) ),
        catch(verdict(Kind, Message, Verdict), error(Formal, Context), true),
        (   nonvar(Verdict)
        ->  '$release'(Verdict)
        ;   '$release'(unchanged),
            '$report_message'(warning, error(Formal, Context))
        ),
        '$offer_held'(Ball)
    ;   true
    ).

verdict(Kind, Message, Verdict) :-
    (   is_intercepted(Kind, Message) -> Verdict = taken
    ;   '$own_text'(Message, Text) -> Verdict = Text
    ;   Verdict = unchanged
    ).

% '$own_text'(+Message, -Text): the program has words for Message.
'$own_text'(Message, Text) :-
    worded(Message, Lines, []),
    !,
    lines_text(Lines, Text).

print_lines(Kind, Lines) :-
    (   Lines == []
    ->  true
    ;   has_property(Kind, _)
    ->  ( has_property(Kind, stream(Stream)) -> true ; Stream = user_error ),
        print_message_lines(Stream, kind(Kind), Lines)
    ;   lines_text(Lines, Text),
        '$report_message'(Kind, Text)
    ).

has_property(Kind, Property) :-
    current_predicate(user:message_property/2),
    ( Property = stream(_) ; Property = prefix(_) ),
    call(user:message_property, Kind, Property).

%!  translate_message(+Message)// is det.
%   The lines that print_message/2 would print for Message.
translate_message(Message, Lines, Rest) :-
    (   own_lines(Message, Own)
    ->  true
    ;   '$error_text'(Message, Text),
        Own = ['~w'-[Text]]
    ),
    '$append'(Own, Rest, Lines).

%!  message_to_string(+Message, -String) is det.
%   String is the text that print_message/2 would print for Message.
message_to_string(Message, String) :-
    translate_message(Message, Lines, []),
    lines_text(Lines, String).

% The lines of any message but an error term that the program has no words for.
own_lines(Message, Lines) :-
    (   nonvar(Message), worded(Message, Worded, [])
    ->  Lines = Worded
    ;   subsumes_term(format(_, _), Message)
    ->  Message = format(Template, Arguments),
        Lines = [Template-Arguments]
    ;   atomic(Message)
    ->  Lines = ['~w'-[Message]]
    ;   \+ subsumes_term(error(_, _), Message),
        Lines = ['~p'-[Message]]
    ).

worded(Message) --> hook(message, Message).
worded(error(Formal, Context)) -->
    { nonvar(Formal) },
    ( hook(message_location, Context) -> [] ; raiser(Context) ),
    hook(error_message, Formal),
    ( hook(message_context, Context) -> [] ; reason(Context) ).

hook(Name, Term, Lines, Rest) :-
    nonvar(Term),
    current_predicate(prolog:Name/3),
    call(prolog:Name, Term, Lines, Rest).

raiser(Context) -->
    ( { nonvar(Context), Context = context(Name/Arity, _), nonvar(Name) } -> ['~q/~w: '-[Name, Arity]] ; [] ).

reason(Context) -->
    ( { nonvar(Context), Context = context(_, Reason), nonvar(Reason) } -> [' (~w)'-[Reason]] ; [] ).

lines_text(Lines, Text) :-
    with_output_to(string(Text), ( current_output(Stream), put_elements(Lines, Stream, ''-[]) )).

%!  print_message_lines(+Stream, +Prefix, +Lines) is det.
%   Prints the lines that message_hook/3 is given, each after Prefix: a text, Template-Arguments or kind(Kind).
print_message_lines(Stream, Prefix, Lines) :-
    (   is_list(Lines) -> true
    ;   var(Lines) -> throw(error(instantiation_error, context(system:print_message_lines/3, _)))
    ;   throw(error(type_error(list, Lines), context(system:print_message_lines/3, _)))
    ),
    prefix(Prefix, Start),
    (   Lines = [at_same_line|Rest] -> put_elements(Rest, Stream, Start)
    ;   put_element(Start, Stream),
        put_elements(Lines, Stream, Start)
    ),
    (   '$append'(_, [Last], Lines), Last == flush -> true ; format(Stream, '~N', []) ).

prefix(Prefix, Start) :-
    (   subsumes_term(kind(_), Prefix)
    ->  Prefix = kind(Kind),
        (   has_property(Kind, prefix(Start)) -> true
        ;   '$member'(Kind-Start, [error-'~NERROR: ', warning-'~NWarning: ', help-'~N', _-'~N% ']) -> true
        )
    ;   Start = Prefix
    ).

put_elements([], _, _).
put_elements([Element|Elements], Stream, Start) :-
    put_element(Element, Stream),
    ( Element == nl, Elements \== [] -> put_element(Start, Stream) ; true ),
    put_elements(Elements, Stream, Start).

put_element(Element, Stream) :-
    (   var(Element) -> throw(error(instantiation_error, context(system:print_message_lines/3, _)))
    ;   Element == flush -> flush_output(Stream)
    ;   template(Element, Template, Arguments) -> format(Stream, Template, user:Arguments)
    ;   format(Stream, Element, [])
    ).

template(nl, '~n', []).
template(full_stop, '.', []).
template(at_same_line, '', []).
template(begin(_, _), '', []).
template(end(_), '', []).
template(Template-Arguments, Template, Arguments).
template(ansi(_, Template, Arguments), Template, Arguments).
template(ansi(_, Template, Arguments, _), Template, Arguments).
template(url(Place), '~w', [Place]).
template(url(_, Label), '~w', [Label]).
