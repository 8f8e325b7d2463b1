% A grammar that splits codes into words, numbers and signs with code_type/2.
% Answer: 23

main :- forall(between(2, 12000, _), once(run(_))), run(Answer), print(Answer), nl.

run(Count) :-
    atom_codes('total := price * 125 + tax_rate * (items - 3); if total > 9000 then refuse else accept', Codes),
    phrase(tokens(Tokens), Codes),
    length(Tokens, Count).

tokens(Tokens) --> some(space, _), !, tokens(Tokens).
tokens([Number|Tokens]) --> some(digit, Codes), !, { number_codes(Number, Codes) }, tokens(Tokens).
tokens([Word|Tokens]) --> some(csym, Codes), !, { atom_codes(Word, Codes) }, tokens(Tokens).
tokens([sign(Code)|Tokens]) --> [Code], !, tokens(Tokens).
tokens([]) --> [].

some(Type, [Code|Codes]) --> [Code], { code_type(Code, Type) }, ( some(Type, Codes) -> [] ; { Codes = [] } ).
