% Going by position through a long atom and a long string that are not all ASCII.
% Answer: 8000

:- encoding(utf8).

main :- forall(between(2, 60, _), run(_)), run(Answer), print(Answer), nl.

run(Count) :-
    findall('café ', between(1, 4000, _), Words),
    atomic_list_concat(Words, Atom),
    atom_string(Atom, String),
    atom_length(Atom, Length),
    aggregate_all(count, ( between(1, Length, After), accent(Atom, String, After) ), Count).

accent(Atom, _, After) :- Before is After - 1, sub_atom(Atom, Before, 1, _, é).
accent(_, String, After) :- Before is After - 1, sub_string(String, Before, 1, _, "é").
