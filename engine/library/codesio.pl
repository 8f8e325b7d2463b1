% Reading from and writing to lists of character codes. Older programs say "chars" for these lists.

:- module(codesio,
          [ format_to_codes/3, write_to_codes/2, write_term_to_codes/3, with_output_to_codes/2, read_from_codes/2,
            format_to_chars/3, write_to_chars/2, with_output_to_chars/2, read_from_chars/2, atom_to_chars/2,
            number_to_chars/2
          ]).

:- meta_predicate
    format_to_codes(+, :, -), with_output_to_codes(0, -), format_to_chars(+, :, -), with_output_to_chars(0, -).

%!  format_to_codes(+Format, :Arguments, -Codes) is det.
%   Codes are what format/2 would print.

format_to_codes(Format, Arguments, Codes) :-
    format(codes(Codes), Format, Arguments).

%!  write_to_codes(@Term, -Codes) is det.
%   Codes are what write/1 would print.

write_to_codes(Term, Codes) :-
    format(codes(Codes), '~w', [Term]).

%!  write_term_to_codes(@Term, -Codes, +Options) is det.
%   Codes are what write_term/2 would print.

write_term_to_codes(Term, Codes, Options) :-
    format(codes(Codes), '~W', [Term, Options]).

%!  with_output_to_codes(:Goal, -Codes) is semidet.
%   Codes are what Goal prints.

with_output_to_codes(Goal, Codes) :-
    with_output_to(codes(Codes), Goal).

%!  read_from_codes(+Codes, -Term) is det.
%   Term is read from Codes.

read_from_codes(Codes, Term) :-
    string_codes(Text, Codes),
    term_string(Term, Text).

%!  format_to_chars(+Format, :Arguments, -Codes) is det.
%   The old name of format_to_codes/3.

format_to_chars(Format, Arguments, Codes) :-
    format_to_codes(Format, Arguments, Codes).

%!  write_to_chars(@Term, -Codes) is det.
%   The old name of write_to_codes/2.

write_to_chars(Term, Codes) :-
    write_to_codes(Term, Codes).

%!  with_output_to_chars(:Goal, -Codes) is semidet.
%   The old name of with_output_to_codes/2.

with_output_to_chars(Goal, Codes) :-
    with_output_to_codes(Goal, Codes).

%!  read_from_chars(+Codes, -Term) is det.
%   The old name of read_from_codes/2.

read_from_chars(Codes, Term) :-
    read_from_codes(Codes, Term).

%!  atom_to_chars(+Atom, -Codes) is det.
%   The old name of atom_codes/2.

atom_to_chars(Atom, Codes) :-
    atom_codes(Atom, Codes).

%!  number_to_chars(+Number, -Codes) is det.
%   The old name of number_codes/2.

number_to_chars(Number, Codes) :-
    number_codes(Number, Codes).
