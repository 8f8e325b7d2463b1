% A spy point that is never reached.
% Answer: 15

:- ensure_loaded(plain).
:- initialization(spy(unused/0)).
