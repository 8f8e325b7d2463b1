% Reading the clauses of a text with read_term/3.
% Answer: 1500

main :- forall(between(2, 100, _), once(run(_))), run(Answer), print(Answer), nl.

text(Text) :-
    Format = "item(~d, Who, 'Room ~d') :- owns(Who, [key, 0.5|More]), More \\== [].~n",
    findall(Line, ( between(1, 1500, N), format(atom(Line), Format, [N, N]) ), Lines),
    atomic_list_concat(Lines, Text).

:- text(Text), nb_setval(text, Text).

run(Count) :- nb_getval(text, Text), setup_call_cleanup(open_string(Text, In), clauses(In, 0, Count), close(In)).

clauses(In, Before, Count) :-
    read_term(In, Term, []),
    (   Term == end_of_file -> Count = Before ; After is Before + 1, clauses(In, After, Count) ).
