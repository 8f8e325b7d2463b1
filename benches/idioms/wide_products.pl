% A hash of a text, whose products need all of 64 bits.
% Answer: 1486926204

main :- forall(between(2, 60000, _), once(run(_))), run(Answer), print(Answer), nl.

run(Hash) :-
    atom_codes('a hash mixes each character into a number that is too wide for a cell', Codes),
    hash(Codes, 2166136261, Hash).

hash([], Hash, Hash).
hash([Code|Codes], Before, Hash) :- After is (Before xor Code) * 2146121005 /\ 0xffffffff, hash(Codes, After, Hash).
