% Tic-tac-toe boards from text such as 'XO.......', by rows.

board(Text, rows(cols(A,B,C), cols(D,E,F), cols(G,H,I))) :-
    atom_chars(Text, Chars),
    maplist(char_square, Chars, [A,B,C, D,E,F, G,H,I]).

char_square(Char, Square) :-
    (   Char == '.' -> true ; Square = Char ).
