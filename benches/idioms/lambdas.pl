% Lambdas over a list of marks, with library(yall) imported so that SWI-Prolog compiles them.
% Answer: 100

:- use_module(library(apply)).
:- use_module(library(yall)).

main :- forall(between(2, 500, _), once(run(_))), run(Answer), print(Answer), nl.

run(Best) :-
    numlist(1, 1500, Students),
    maplist([Student, Student-Mark]>>(Mark is Student * 37 mod 101), Students, Pairs),
    exclude([_-Low]>>(Low < 40), Pairs, Passed),
    foldl([_-Next, Before, After]>>(After is max(Before, Next)), Passed, 0, Best).
