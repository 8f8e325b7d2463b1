% Grammar rules and phrase/2,3.

:- include('../cases').

greeting --> [hello], name.
name --> [world].
name --> "you".
peek(X), [X] --> [X].
not_a --> \+ [a], [_].
choice(X) --> ( [a] -> { X = a } ; [b] *-> { X = b } | { X = neither } ).
first(X) --> [X], !.
first(none) --> [].
twice(G) --> G, G.
pair(G, X, Y) --> call(G, X), call(G, Y).
word(W, Ws) --> [W|Ws].
elsewhere:item --> [i].
far --> elsewhere:item.
nothing --> {}.

case(once(phrase(greeting, [hello, world]))).
case(findall(L, phrase(greeting, L), _)).
case(phrase(peek(_), [a, b], _)).
case(phrase(not_a, [a])).
case(phrase(not_a, [b])).
case(findall(X-R, (member(L, [[a], [b], [c]]), phrase(choice(X), L, R)), _)).
case(phrase(first(_), [a], _)).
case(phrase(first(_), [a], [a])).
case(phrase(twice([x]), _)).
case(phrase(pair(first, _, _), [1, 2])).
case(once(phrase(word(a, [b]), _))).
case(phrase(far, _)).
case(phrase(nothing, _)).
case(phrase(([a] ; [b], [c]), _)).
case(phrase((([a] ; [b]), !), _)).
case(phrase("ab", _)).
case(phrase([], _)).
case(phrase(_, [])).
case(phrase(1, [])).
case(phrase(name, a)).
case(phrase(unheard_of, [])).
case(clause(greeting(_, _), _)).
case(dcg_translate_rule((a --> [x], b), _)).
case(dcg_translate_rule((a, [p] --> b), _)).
case(expand_term((a --> 1), _)).
case(expand_term(([a] --> b), _)).
case(expand_term(plain, _)).
