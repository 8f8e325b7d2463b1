% library(dcg/high_order) gives every parse, when an item or a separator can match in several ways.
:- use_module(library(dcg/basics)).
:- use_module(library(dcg/high_order)).
:- include('../cases').

parses(Rule, Text, Parses) :-
    atom_codes(Text, Codes),
    term_variables(Rule, Variables),
    findall(Variables-Left, ( phrase(Rule, Codes, Rest), atom_codes(Left, Rest) ), Parses).
texts(Rule, Texts) :- findall(Text, ( phrase(Rule, Codes), atom_codes(Text, Codes) ), Texts).

item(a) --> "a".
item(aa) --> "aa".
item(b) --> "b".
commas --> ",".
commas --> ",,".

case(parses(sequence(string, `,`, _), 'b,b', _)).
case(parses(sequence(item, _), 'aab', _)).
case(parses(sequence(item, `,`, _), 'aa,b', _)).
case(parses(sequence(item, `,`, _), 'a,aa', _)).
case(parses(sequence(item, `,`, _), 'a,b,', _)).
case(parses(sequence(item, `,`, _), 'a,x', _)).
case(parses(sequence(item, `,`, _), 'x', _)).
case(parses(sequence(item, `,`, []), 'a', _)).
case(parses(sequence(item, `,`, [a]), 'a,a', _)).
case(parses(sequence(item, commas, _), 'a,,a', _)).
case(parses(sequence(item, [], _), 'aab', _)).
case(parses(sequence(`(`, item, `,`, `)`, _), '(aa,aa)', _)).
case(parses(sequence(`(`, string, `,`, `)`, _), '(a,b))', _)).
case(parses(sequence(`(`, item, `,`, `)`, _), '()', _)).
case(parses(optional(item(_), []), 'aa', _)).
case(parses(optional(`x`, item(_)), 'aa', _)).
case(parses(foreach(member(_, [1, 2]), item(_)), 'aaaa', _)).
case(parses(foreach(member(X, [a, b]), item(X), commas), 'a,,b', _)).
case(parses(foreach(member(_, [a]), string(_)), 'ab', _)).
case(texts(sequence(item, commas, [a, b, a]), _)).
case(texts(sequence(item, `,`, [a]), _)).
case(texts(sequence(item, `,`, []), _)).
case(texts(sequence(item, [a, b]), _)).
case(texts(foreach(member(X, [a, b]), item(X), commas), _)).
case(parses(xinteger(_), '-1f', _)).
case(once(phrase(sequence(string, `,`, _), `b,b`))).
