% Grammar rules for everyday pieces of text, over lists of character codes. Those for numbers also generate.

:- module(dcg_basics,
          [ string//1, string_without//2, remainder//1, eos//0, eol//0, blank//0, blanks//0, blanks_to_nl//0, white//0,
            whites//0, nonblank//1, nonblanks//1, alpha_to_lower//1, digit//1, digits//1, integer//1, float//1,
            number//1, xdigit//1, xdigits//1, xinteger//1, prolog_var_name//1, atom//1
          ]).

%!  string(-Codes)// is nondet.
%   Any text, shortest first.

string([]) --> [].
string([Code|Codes]) --> [Code], string(Codes).

%!  string_without(+Stops, -Codes)// is det.
%   The text up to the first of the characters in Stops, or to the end.

string_without(Stops, Codes) -->
    { string(Stops) -> string_codes(Stops, StopCodes) ; StopCodes = Stops },
    longest(not_in(StopCodes), Codes).

not_in(Stops, Code) -->
    [Code],
    { \+ memberchk(Code, Stops) }.

% As many of Rule as there are.
longest(Rule, [Item|Items]) --> call(Rule, Item), !, longest(Rule, Items).
longest(_, []) --> [].

typed(Type, Code) -->
    [Code],
    { nonvar(Code), code_type(Code, Type) }.

%!  remainder(-Codes)// is det.
%   All the text that is left.

remainder(Codes, Codes, []).

%!  eos// is semidet.
%   The end of the text.

eos([], []).

%!  eol// is semidet.
%   The end of a line, or of the text.

eol --> ( "\n" -> [] ; "\r\n" -> [] ; eos ).

%!  blank// is semidet.
%   A space, tab, newline or the like.

blank --> typed(space, _).

%!  blanks// is det.
%   Any number of blanks.

blanks --> ( blank -> blanks ; [] ).

%!  blanks_to_nl// is semidet.
%   Blanks up to and including the end of the line.

blanks_to_nl --> ( "\n" -> [] ; blank -> blanks_to_nl ; eos ).

%!  white// is semidet.
%   A space or a tab.

white --> typed(white, _).

%!  whites// is det.
%   Any number of spaces and tabs.

whites --> ( white -> whites ; [] ).

%!  nonblank(-Code)// is semidet.
%   A visible character.

nonblank(Code) --> typed(graph, Code).

%!  nonblanks(-Codes)// is det.
%   Any number of visible characters.

nonblanks(Codes) --> longest(nonblank, Codes).

%!  alpha_to_lower(?Lower)// is semidet.
%   A letter of either case, whose lower case is Lower.

alpha_to_lower(Lower) -->
    [Code],
    {   var(Code)
    ->  Code = Lower
    ;   code_type(Code, upper(Small))
    ->  Lower = Small
    ;   code_type(Code, alnum),
        \+ code_type(Code, digit),
        Lower = Code
    }.

%!  digit(?Code)// is semidet.
%   A decimal digit.

digit(Code) -->
    [Code],
    { code_type(Code, digit) }.

%!  digits(?Codes)// is det.
%   Any number of decimal digits.

digits([Code|Codes]) --> digit(Code), !, digits(Codes).
digits([]) --> [].

%!  integer(?Integer)// is semidet.
%   An integer, with or without a sign.

integer(Integer) -->
    (   { nonvar(Integer) }
    ->  { must_be(integer, Integer) },
        atom(Integer)
    ;   signed_digits(Codes),
        { number_codes(Integer, Codes) }
    ).

signed_digits(Codes) -->
    (   "-"
    ->  { Codes = [0'-, First|Others] }
    ;   ( "+" -> [] ; [] ),
        { Codes = [First|Others] }
    ),
    digits([First|Others]).

%!  number(?Number)// is semidet.
%   An integer, or a float with a fraction or an exponent.

number(Number) -->
    (   { nonvar(Number) }
    ->  { must_be(number, Number) },
        atom(Number)
    ;   signed_digits(Whole),
        ( ".", digits([First|Others]) -> { Fraction = [0'., First|Others] } ; { Fraction = [] } ),
        (   ( "e" ; "E" )
        ->  signed_digits(Power),
            { Fraction == [] -> Rest = [0'., 0'0, 0'e|Power] ; append(Fraction, [0'e|Power], Rest) }
        ;   { Rest = Fraction }
        ),
        { append(Whole, Rest, Codes), number_codes(Number, Codes) }
    ).

%!  float(?Float)// is semidet.
%   A number with a fraction or an exponent.

float(Float) -->
    number(Float),
    { float(Float) }.

%!  xdigit(-Weight)// is semidet.
%   A hexadecimal digit, worth Weight.

xdigit(Weight) -->
    [Code],
    { code_type(Code, xdigit(Weight)) }.

%!  xdigits(-Weights)// is det.
%   Any number of hexadecimal digits.

xdigits(Weights) --> longest(xdigit, Weights).

%!  xinteger(?Integer)// is semidet.
%   An integer in hexadecimal, with or without a sign.

xinteger(Integer) -->
    (   { integer(Integer) }
    ->  { format(atom(Digits), '~16r', [Integer]) },
        atom(Digits)
    ;   ( "-" -> { Sign = -1 } ; "+" -> { Sign = 1 } ; { Sign = 1 } ),
        xdigits([First|Others]),
        { foldl(shift_in, Others, First, Size), Integer is Sign * Size }
    ).

shift_in(Weight, Before, After) :-
    After is 16 * Before + Weight.

%!  prolog_var_name(-Name)// is semidet.
%   The name of a Prolog variable, as an atom.

prolog_var_name(Name) -->
    ( "_" -> { First = 0'_ } ; typed(upper, First) ),
    longest(typed(csym), Others),
    { atom_codes(Name, [First|Others]) }.

%!  atom(+Term)// is semidet.
%   The text that write/1 prints for Term.

atom(Term, Codes, Rest) :-
    must_be(nonvar, Term),
    format(codes(Text), '~w', [Term]),
    append(Text, Rest, Codes).
