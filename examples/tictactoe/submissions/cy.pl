% The bundled solution cannot be loaded.

:- consult(tictactoe).
