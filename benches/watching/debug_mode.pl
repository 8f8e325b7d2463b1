% Debug mode with no spy point.
% Answer: 15

:- ensure_loaded(plain).
:- initialization(debug).
