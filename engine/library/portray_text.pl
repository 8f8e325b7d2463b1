% Showing lists of character codes as the text that they spell.

:- module(portray_text, [portray_text/1, set_portray_text/2, set_portray_text/3]).

:- dynamic setting/2.

setting(enabled, false).
setting(min_length, 3).
setting(ellipsis, 30).

%!  portray_text(+OnOrOff) is det.
%   With `true`, print/1 and answers show a list of character codes as text in back quotes.

portray_text(IsOn) :-
    set_portray_text(enabled, IsOn).

%!  set_portray_text(+Setting, +Value) is det.
%   Sets `enabled`, the `min_length` of a list that is shown as text, or the length past which it gets an `ellipsis`.

set_portray_text(Setting, Value) :-
    set_portray_text(Setting, _, Value).

%!  set_portray_text(+Setting, -Old, +New) is det.
%   As set_portray_text/2, and Old is the value that Setting had.

set_portray_text(Setting, Old, New) :-
    must_be(atom, Setting),
    ( setting(Setting, Value) -> Old = Value ; domain_error(portray_text_option, Setting) ),
    ( Setting == enabled -> must_be(boolean, New) ; must_be(nonneg, New) ),
    retractall(setting(Setting, _)),
    assertz(setting(Setting, New)),
    ( setting(enabled, true) -> '$set_portrayer'(portray_text:portray_codes) ; '$set_portrayer'(none) ).

portray_codes(List) :-
    leading_codes(List, Codes, Tail),
    length(Codes, Length),
    setting(min_length, Least),
    Length >= max(1, Least),
    setting(ellipsis, Most),
    write('`'),
    (   Length > Most
    ->  Back is min(5, Most),
        Front is Most - Back,
        length(First, Front),
        length(Last, Back),
        append(First, _, Codes),
        once(append(_, Last, Codes)),
        append([First, `...`, Last], Shown)
    ;   Shown = Codes
    ),
    maplist(put_escaped, Shown),
    ( Tail == [] -> true ; format('|~w', [Tail]) ),
    write('`').

leading_codes(List, Codes, Tail) :-
    (   ( var(List) ; List == [] )
    ->  Codes = [],
        Tail = List
    ;   List = [Code|Rest],
        integer(Code),
        ( between(0'\s, 0'~, Code) -> true ; escape(Code, _) ),
        Codes = [Code|Others],
        leading_codes(Rest, Others, Tail)
    ).

put_escaped(Code) :-
    ( escape(Code, Escape) -> write(Escape) ; put_code(Code) ).

escape(0'\n, '\\n').
escape(0'\r, '\\r').
escape(0'\t, '\\t').
escape(0'`, '\\`').
