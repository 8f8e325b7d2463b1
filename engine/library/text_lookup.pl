% Finding a character by its place in a text, and the place of a part.

:- module(text_lookup, [get_string_code/3, sub_atom_icasechk/3]).

%!  get_string_code(+Index, +String, -Code) is det.
%   As string_code/3, but an Index out of range is an error.

get_string_code(Index, String, Code) :-
    must_be(integer, Index),
    string_length(String, Length),
    (   between(1, Length, Index)
    ->  string_code(Index, String, Code)
    ;   domain_error(range(1, Length), Index)
    ).

%!  sub_atom_icasechk(+Text, ?Start, +Part) is semidet.
%   Part is in Text, in any case, after Start characters.

sub_atom_icasechk(Text, Start, Part) :-
    downcase_atom(Text, LowerText),
    downcase_atom(Part, LowerPart),
    once(sub_atom(LowerText, Start, _, _, LowerPart)).
