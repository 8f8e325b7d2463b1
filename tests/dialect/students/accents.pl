% Árbol genealógico - práctica 1
padre(josé, maría).
padre(josé, 'Ángel').
padre(andré, zoë).
año(maría, 1990).   /* comentario con eñe */
año('Ángel', 1985).

mayor(Él, Ella) :-
    año(Él, Año1), año(Ella, Año2),
    Año1 < Año2.

main :-
    forall(padre(X, Y), (writeq(padre(X, Y)), nl)),
    mayor(A, B), format("¿Quién es mayor? ¡~w, más que ~w!~n", [A, B]),
    atom_length(maría, N), upcase_atom(maría, U), atom_codes(ñu, Cs), writeq([N, U, Cs]), nl,
    setof(H, P^padre(P, H), Hs), writeq(Hs), nl,
    write('dos \
líneas'), nl,
    listing(mayor).
