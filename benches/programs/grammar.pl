% An ambiguous grammar of English with agreement and gaps, finding every parse of each sentence.
% Answer: [5,2,9,1,1,0,28]

main :-
    (   between(1, 1200, _), parses(_), fail
    ;   parses(Counts), write(Counts), nl
    ).

parses(Counts) :- findall(N, (text(Words), findall(T, phrase(utterance(T), Words), Ts), length(Ts, N)), Counts).

text([the, old, professor, gave, a, book, to, the, student, in, the, library, with, a, red, door]).
text([which, robot, did, the, students, that, like, logic, see, in, the, garden, near, the, river]).
text([every, student, who, reads, a, book, thinks, that, the, robot, saw, a, dog, with, a, telescope, on, the, hill]).
text([ann, and, bob, quickly, wrote, a, very, long, program, and, the, teacher, said, that, it, works]).
text([does, the, small, green, robot, that, bob, built, want, to, give, the, children, some, new, puzzles]).
text([the, dogs, that, the, cat, chased, in, the, park, sleeps, under, a, tree]).
text([put, the, block, in, the, box, on, the, table, near, the, door, in, the, library]).

utterance(statement(S)) --> sentences(S).
utterance(question(Q)) --> question(Q).
utterance(command(VP)) --> verb_phrase(base, VP, none, none).

sentences(T) --> sentence(S, none, none), ( conjunction(C), sentences(R), { T = join(C, S, R) } ; { T = S } ).

sentence(s(NP, VP), G0, G) --> noun_phrase(N, NP, none, none), verb_phrase(finite(N), VP, G0, G).

question(whether(NP, VP)) --> auxiliary(N), noun_phrase(N, NP, none, none), verb_phrase(base, VP, none, none).
question(subject(Wh, VP)) --> wh_phrase(N, Wh), verb_phrase(finite(N), VP, none, none).
question(object(Wh, NP, VP)) -->
    wh_phrase(_, Wh), auxiliary(N), noun_phrase(N, NP, none, none), verb_phrase(base, VP, gap, none).

wh_phrase(singular, who) --> [who].
wh_phrase(singular, what) --> [what].
wh_phrase(N, which(Noun)) --> [which], nominal(N, Noun).

noun_phrase(_, trace, gap, none) --> [].
noun_phrase(N, NP, G, G) --> simple_phrase(N, NP).
noun_phrase(plural, join(C, A, B), G, G) --> simple_phrase(_, A), conjunction(C), noun_phrase(_, B, none, none).

simple_phrase(singular, name(W)) --> [W], { proper(W) }.
simple_phrase(N, pronoun(W)) --> [W], { pronoun(W, N) }.
simple_phrase(N, np(D, Noun, Mods)) --> determiner(N, D), nominal(N, Noun), modifiers(N, Mods).
simple_phrase(plural, np(bare, Noun, Mods)) --> nominal(plural, Noun), modifiers(plural, Mods).

nominal(singular, noun(W)) --> [W], { noun(W, _) }.
nominal(plural, noun(Root)) --> [W], { noun(Root, W) }.
nominal(N, with(A, Noun)) --> adjective_phrase(A), nominal(N, Noun).

adjective_phrase(very(A)) --> [very], !, adjective_phrase(A).
adjective_phrase(W) --> [W], { adjective(W) }.

modifiers(_, []) --> [].
modifiers(N, [PP|Mods]) --> preposition_phrase(_, PP, none, none), modifiers(N, Mods).
modifiers(N, [relative(VP)]) --> relative, verb_phrase(finite(N), VP, none, none).
modifiers(_, [relative(S)]) --> relative, sentence(S, gap, none).

relative --> [that].
relative --> [who].
relative --> [which].

preposition_phrase(P, pp(P, NP), G0, G) --> [P], { preposition(P) }, noun_phrase(_, NP, G0, G).

verb_phrase(Form, how(W, VP), G0, G) --> [W], { adverb(W) }, verb_phrase(Form, VP, G0, G).
verb_phrase(Form, vp(V, Args, Adjuncts), G0, G) -->
    [W], { inflected(Form, W, V), frame(V, Frame) }, arguments(Frame, Args, G0, G1), adjuncts(Adjuncts, G1, G).

arguments([], [], G, G) --> [].
arguments([Kind|Kinds], [A|As], G0, G) --> argument(Kind, A, G0, G1), arguments(Kinds, As, G1, G).

argument(np, NP, G0, G) --> noun_phrase(_, NP, G0, G).
argument(pp(P), PP, G0, G) --> preposition_phrase(P, PP, G0, G).
argument(that, S, G0, G) --> [that], sentence(S, G0, G).
argument(to, VP, G0, G) --> [to], verb_phrase(base, VP, G0, G).

adjuncts([], G, G) --> [].
adjuncts([PP|As], G0, G) --> preposition_phrase(_, PP, G0, G1), adjuncts(As, G1, G).
adjuncts([W|As], G0, G) --> [W], { adverb(W) }, adjuncts(As, G0, G).

determiner(_, the) --> [the].
determiner(_, some) --> [some].
determiner(singular, a) --> [a].
determiner(singular, every) --> [every].
determiner(plural, many) --> [many].

auxiliary(_) --> [did].
auxiliary(singular) --> [does].
auxiliary(plural) --> [do].

conjunction(and) --> [and].
conjunction(or) --> [or].

inflected(base, V, V) :- verb(V, _, _).
inflected(finite(plural), V, V) :- verb(V, _, _).
inflected(finite(singular), W, V) :- verb(V, W, _).
inflected(finite(_), W, V) :- verb(V, _, W).

verb(build, builds, built).  verb(chase, chases, chased).  verb(give, gives, gave).  verb(like, likes, liked).
verb(put, puts, put).  verb(read, reads, read).  verb(say, says, said).  verb(see, sees, saw).
verb(sleep, sleeps, slept).  verb(think, thinks, thought).  verb(want, wants, wanted).  verb(work, works, worked).
verb(write, writes, wrote).

frame(build, [np]).  frame(chase, [np]).  frame(give, [np, np]).  frame(give, [np, pp(to)]).  frame(like, [np]).
frame(like, [to]).  frame(put, [np, pp(_)]).  frame(read, []).  frame(read, [np]).  frame(say, [that]).
frame(see, [np]).  frame(see, [that]).  frame(sleep, []).  frame(think, [that]).  frame(want, [np]).
frame(want, [to]).  frame(work, []).  frame(write, []).  frame(write, [np]).  frame(write, [np, pp(to)]).

noun(block, blocks).  noun(book, books).  noun(box, boxes).  noun(cat, cats).  noun(child, children).
noun(dog, dogs).  noun(door, doors).  noun(garden, gardens).  noun(hill, hills).  noun(library, libraries).
noun(park, parks).  noun(professor, professors).  noun(program, programs).  noun(puzzle, puzzles).
noun(river, rivers).  noun(robot, robots).  noun(student, students).  noun(table, tables).
noun(teacher, teachers).  noun(telescope, telescopes).  noun(tree, trees).

proper(ann).  proper(bob).  proper(logic).
pronoun(it, singular).  pronoun(she, singular).  pronoun(they, plural).
adjective(green).  adjective(long).  adjective(new).  adjective(old).  adjective(red).  adjective(small).
adverb(often).  adverb(quickly).  adverb(today).
preposition(in).  preposition(near).  preposition(on).  preposition(to).  preposition(under).  preposition(with).
