% Atoms and text: splitting into words, joining, searching, and converting to and from numbers.
% Answer: [arehton0,88,[0,31,78],0]

main :-
    (   between(1, 35000, N), run(N, _), fail
    ;   run(0, Result), write(Result), nl
    ).

run(N, [First, Length, Found, Back]) :-
    Text = 'the quick brown fox jumps over the lazy dog while seven wizards watch from another hill',
    atom_codes(Text, Codes), words(Codes, Words),
    Tag is N mod 200, number_codes(Tag, Digits), atom_codes(Suffix, Digits),
    disguise(Words, Suffix, Disguised), sort(Disguised, [First|_]),
    joined(Disguised, '', Joined), atom_length(Joined, Length),
    findall(At, sub_atom(Text, At, _, _, the), Found),
    atom_chars(Suffix, Chars), number_chars(Back, Chars).

words([], []).
words([C|Cs], [Word|Words]) :- letters([C|Cs], Letters, Rest), atom_codes(Word, Letters), words(Rest, Words).

letters([], [], []).
letters([32|Rest], [], Rest) :- !.
letters([C|Cs], [C|Letters], Rest) :- letters(Cs, Letters, Rest).

disguise([], _, []).
disguise([Word|Words], Suffix, [New|News]) :-
    sub_atom(Word, 0, 1, _, Initial), atom_concat(Initial, Rest, Word),
    atom_chars(Rest, Chars), reverse(Chars, Reversed), atom_chars(Stem, [Initial|Reversed]),
    atom_concat(Stem, Suffix, New),
    disguise(Words, Suffix, News).

joined([], Text, Text).
joined([Word|Words], Text0, Text) :- atom_concat(Text0, Word, Text1), joined(Words, Text1, Text).
