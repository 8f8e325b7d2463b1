% Start, load a course program, answer one query and exit.
% Answer: 8

:- ensure_loaded('../../programs/jugs.pro').

main :- best(jugs(0, 0), jugs(2, 0), Path), length(Path, States), write(States), nl.
