% 4x4 sudoku and a magic square, without clpfd

transpose([[]|_],[]) :- !.
transpose(M,[C|Cs]) :- maplist(first,M,C,Rest), transpose(Rest,Cs).
first([H|T],H,T).

all_different([]).
all_different([H|T]) :- maplist(dif(H),T), all_different(T).

blocks([],[],[]).
blocks([A,B|R1],[C,D|R2],[[A,B,C,D]|Bs]) :- blocks(R1,R2,Bs).

sudoku(Rows) :- Rows = [A,B,C,D], transpose(Rows,Cols), blocks(A,B,B1), blocks(C,D,B2),
    append([Rows,Cols,B1,B2],Groups), maplist(all_different,Groups),
    term_variables(Rows,Vs), maplist(between(1,4),Vs).

sum15(L) :- when(ground(L), sum_list(L,15)).
magic([[A,B,C],[D,E,F],[G,H,I]]) :-
    maplist(sum15,[[A,B,C],[D,E,F],[G,H,I],[A,D,G],[B,E,H],[C,F,I],[A,E,I],[C,E,G]]),
    freeze(C, C > A), numlist(1,9,Ns), permutation(Ns,[A,B,C,D,E,F,G,H,I]).

main :- P = [[_,_,_,4],[_,_,1,_],[_,3,_,_],[2,_,_,_]], \+ \+ (numbervars(P,0,_), print(P), nl),
    forall(sudoku(P), (maplist(portray_clause,P), nl)),
    magic(M), !, forall(nth1(I,M,Row), format("row ~d: ~w ~w ~w~n",[I|Row])).
