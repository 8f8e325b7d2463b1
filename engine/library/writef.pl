% writef/2, the formatted output of Edinburgh Prolog.

:- module(writef, [writef/1, writef/2, swritef/2, swritef/3]).

%!  writef(+Format) is det.
%   writef/2 with no arguments.

writef(Format) :-
    writef(Format, []).

%!  writef(+Format, +Arguments) is det.
%   Prints Format, taking an argument for each %w (write), %q (quoted), %p (print), %d (display), %s (codes), %n (a
%   code), %r (a term and how often), and %8l, %8r or %8c (aligned in 8 columns). \n and \l start a new line.

writef(Format, Arguments) :-
    text_to_string(Format, String),
    string_codes(String, Codes),
    print_codes(Codes, Arguments).

% Whatever is not a well-formed directive with an argument to match is printed as it stands.
print_codes([], _).
print_codes([Code|Codes], Arguments) :-
    (   Code == 0'%,
        directive(Arguments, Unused, Codes, Rest)
    ->  print_codes(Rest, Unused)
    ;   Code == 0'\\,
        escape(Escaped, Codes, Rest)
    ->  put_code(Escaped),
        print_codes(Rest, Arguments)
    ;   put_code(Code),
        print_codes(Codes, Arguments)
    ).

directive([Term|Unused], Unused) --> "w", { write(Term) }.
directive([Term|Unused], Unused) --> "q", { writeq(Term) }.
directive([Term|Unused], Unused) --> "p", { print(Term) }.
directive([Term|Unused], Unused) --> "d", { write_canonical(Term) }.
directive([Codes|Unused], Unused) --> "s", { is_list(Codes), format('~s', [Codes]) }.
directive([Code|Unused], Unused) --> "n", { put_code(Code) }.
directive([Term, Times|Unused], Unused) --> "r", { forall(between(1, Times, _), write(Term)) }.
directive(Unused, Unused) --> "f", { flush_output }.
directive([Term|Unused], Unused) -->
    digits([First|Others]),
    alpha_to_lower(Side),
    { number_codes(Width, [First|Others]),
      format(string(Text), '~w', [Term]),
      string_length(Text, Length),
      Spare is Width - Length,
      padding(Side, Spare, Before, After),
      tab(Before),
      write(Text),
      tab(After)
    }.

% Text that fills its columns is still kept apart from what follows.
padding(0'l, Spare, 0, After) :-
    After is max(1, Spare).
padding(0'r, Spare, Before, 0) :-
    Before is max(1, Spare).
padding(0'c, Spare, Before, After) :-
    Before is max(1, (Spare + 1) // 2),
    After is max(1, Spare - Before).

escape(0'\n) --> ( "n" ; "l" ).
escape(0'\r) --> "r".
escape(0'\t) --> "t".
escape(0'%) --> "%".
escape(0'\\) --> "\\".
escape(Code) -->
    digit(First),
    ( digit(Second) -> ( digit(Third) -> { Others = [Second, Third] } ; { Others = [Second] } ) ; { Others = [] } ),
    { number_codes(Code, [First|Others]) }.

%!  swritef(-String, +Format) is det.
%   String is what writef/1 would print.

swritef(String, Format) :-
    swritef(String, Format, []).

%!  swritef(-String, +Format, +Arguments) is det.
%   String is what writef/2 would print.

swritef(String, Format, Arguments) :-
    with_output_to(string(String), writef(Format, Arguments)).
