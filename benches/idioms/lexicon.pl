% A tagger whose 3,000 words are grammar rules.
% Answer: 133

main :- forall(between(2, 60, _), once(run(_))), run(Answer), print(Answer), nl.

term_expansion(words, Rules) :-
    findall(Rule,
            ( between(1, 3000, N), entry(N, Word, Tag), dcg_translate_rule((word(Word/Tag) --> [Word]), Rule) ),
            Rules).

entry(N, Word, Tag) :- atom_concat(word, N, Word), Class is N mod 3, nth0(Class, [noun, verb, adjective], Tag).
words.

run(Verbs) :-
    findall(Word, ( between(1, 400, Place), N is Place * Place mod 3000 + 1, entry(N, Word, _) ), Text),
    phrase(tagged(Tagged), Text),
    aggregate_all(count, member(_/verb, Tagged), Verbs).

tagged([]) --> [].
tagged([Word|Words]) --> word(Word), tagged(Words).
