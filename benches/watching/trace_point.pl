% A trace point on a predicate that is rarely called.
% Answer: 15

:- ensure_loaded(plain).
:- initialization(trace(improved/1)).
