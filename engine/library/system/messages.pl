% Messages that programs print. Error terms are put in words by src/load/messages.

:- module('$messages', [print_message/2]).

%!  print_message(+Kind, +Message) is det.
%   Reports an error term, a text or format(Template, Arguments). Kind is error, warning, informational or silent.
print_message(Kind, Message) :-
    (   lines(Message, Lines) -> true ; Lines = [] ),
    (   current_predicate(user:message_hook/3), call(user:message_hook, Message, Kind, Lines)
    ->  true
    ;   Kind == silent
    ->  true
    ;   Lines == []
    ->  '$report_message'(Kind, Message)
    ;   with_output_to(string(Text), forall('$member'(Line, Lines), print_line(Line))),
        '$report_message'(Kind, Text)
    ).

% The text of a message that is no error term. A program may word its own with rules for prolog:message//1.
lines(Message, ['~p'-[Message]]) :- var(Message), !.
lines(format(Template, Arguments), [Template-Arguments]).
lines(Message, Lines) :-
    current_predicate(prolog:message/3),
    call(prolog:message, Message, Lines, []).
lines(Message, ['~w'-[Message]]) :- atomic(Message).
lines(Message, ['~p'-[Message]]) :- Message \= error(_, _).

print_line(nl) :- !, nl.
print_line(flush) :- !.
print_line(Template-Arguments) :- !, format(Template, Arguments).
print_line(ansi(_, Template, Arguments)) :- !, format(Template, Arguments).
print_line(Template) :- format(Template, []).
