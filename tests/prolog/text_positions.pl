% Positions count characters, in atoms and strings of any length, whatever bytes those take.

:- begin_tests(text_positions).

characters(Length, Characters) :-
    ( between(0, 40, Length) ; member(Length, [63, 64, 65, 128, 129, 200]) ),
    findall(Character, ( between(1, Length, N), Kind is N * N mod 7 mod 4, nth0(Kind, [a, é, '€', '𝄞'], Character) ),
            Characters).

text(Characters, Text) :- ( atom_chars(Text, Characters) ; string_chars(Text, Characters) ).

part(Characters, Before, Length, Part) :- length(Front, Before), length(Part, Length), append([Front, Part, _], Characters).

test(each_character_is_found_by_its_position, forall(( characters(Length, Characters), text(Characters, Text) ))) :-
    string_length(Text, Length),
    findall(Character, sub_atom(Text, _, 1, _, Character), Characters),
    forall(nth1(N, Characters, Character), ( string_code(N, Text, Code), char_code(Character, Code) )).

test(every_split_is_right, forall(( characters(_, Characters), text(Characters, Text) ))) :-
    forall(append(Front, Back, Characters),
           ( length(Front, Before),
             sub_string(Text, 0, Before, _, Start), string_chars(Start, Front),
             sub_string(Text, Before, _, 0, End), string_chars(End, Back) )).

test(a_known_part_is_tested_in_place, forall(( characters(20, Characters), text(Characters, Text) ))) :-
    forall(( between(0, 21, Before), between(0, 3, From), between(0, 3, Length) ),
           forall(( part(Characters, From, Length, Wanted), text(Wanted, Part) ),
                  (   part(Characters, Before, Length, Wanted)
                  ->  sub_atom(Text, Before, _, _, Part)
                  ;   \+ sub_atom(Text, Before, _, _, Part)
                  ))).

test(strings_are_ordered_by_their_characters_alone, Sorted == ["a", "é", "éa", "éé", "€"]) :-
    msort(["éé", "€", "éa", "a", "é"], Sorted).

:- end_tests(text_positions).
