% Taking a line or a sentence apart into words.

:- module(readln, [readln/1, readln/2, readln/5, tokenize_atom/2]).

%!  readln(-Words) is det.
%   Reads a line as a list of atoms and numbers. Each punctuation mark is an atom of its own.

readln(Words) :-
    readln(Words, _).

%!  readln(-Words, -Last) is det.
%   As readln/1. Last is the code that ended the line, or end_of_file.

readln(Words, Last) :-
    readln(Words, Last, _, _, uppercase).

%!  readln(-Words, -Last, ?Stops, ?WordCodes, +Case) is det.
%   Reads up to any of the codes in Stops (by default a newline). Words are made of letters and WordCodes (by default
%   digits and `_`), and are put in lower case unless Case is `uppercase`.

readln(Words, Last, Stops, WordCodes, Case) :-
    codes_or_default(Stops, "\n", StopCodes),
    codes_or_default(WordCodes, "_0123456789", Extra),
    get_code(First),
    read_until(First, StopCodes, Codes, End),
    words(Extra, Case, Read, Codes, []),
    Words = Read,
    Last = End.

codes_or_default(Given, Default, Codes) :-
    ( var(Given) -> Text = Default ; text_to_string(Given, Text) ),
    string_codes(Text, Codes).

read_until(Code, Stops, Codes, Last) :-
    (   Code =:= -1
    ->  Codes = [],
        Last = end_of_file
    ;   memberchk(Code, Stops)
    ->  Codes = [Code],
        Last = Code
    ;   Codes = [Code|Later],
        get_code(Next),
        read_until(Next, Stops, Later, Last)
    ).

words(Extra, Case, Words) -->
    blanks,
    (   word(Extra, Case, Word)
    ->  { Words = [Word|Later] },
        words(Extra, Case, Later)
    ;   { Words = [] }
    ).

word(_, _, Number) -->
    digits(Whole),
    (   ".",
        digits([First|Others])
    ->  { append([0'0|Whole], [0'., First|Others], Codes) }
    ;   { Whole \== [], Codes = Whole }
    ),
    { number_codes(Number, Codes) }.
word(Extra, Case, Word) -->
    letters(Extra, [First|Others]),
    { atom_codes(Atom, [First|Others]),
      ( Case == uppercase -> Word = Atom ; downcase_atom(Atom, Word) )
    }.
word(_, _, Mark) -->
    [Code],
    { char_code(Mark, Code) }.

letters(Extra, [Code|Codes]) -->
    [Code],
    { is_alpha(Code) ; memberchk(Code, Extra) },
    !,
    letters(Extra, Codes).
letters(_, []) --> [].

%!  tokenize_atom(+Text, -Tokens) is det.
%   Tokens are the words, numbers and single punctuation marks of Text.

tokenize_atom(Text, Tokens) :-
    atom_codes(Text, Codes),
    tokens(Found, Codes, []),
    Tokens = Found.

tokens(Tokens) -->
    blanks,
    (   ( \+ "+", number(Token) -> [] ; word(`0123456789`, uppercase, Token) )
    ->  { Tokens = [Token|Later] },
        tokens(Later)
    ;   { Tokens = [] }
    ).
