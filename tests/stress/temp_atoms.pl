% 5M short-lived atoms: needs atom garbage collection to stay small.
% Answer: done
% Memory: 64 MB

main :- between(1, 5000000, I), number_codes(I, Cs), atom_codes(A, [0'n,0'o,0'd,0'e,0'_|Cs]), atom(A), fail.
main :- write(done), nl.
