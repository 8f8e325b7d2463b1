% Games against a person: moves with and without a full stop, bad input, each ending, and the end of the input.

main :-
    consult('../../../programs/tictactoe.pro'),
    play,
    play(+1, 1, rows(cols('X','O','X'), cols('X','O','O'), cols('O',_,_)), -1),
    consult('../../../programs/connect4.pro'),
    play(-1, 2, board(3, 2, [[w], [], [b,w,b]]), -1),
    play.
