% Learning a rule for each example, and using each rule once.
% Answer: 1176

:- dynamic grade/3.

main :- forall(between(2, 100, _), once(run(_))), run(Answer), print(Answer), nl.

run(Passes) :-
    retractall(grade(_, _, _)),
    forall(between(1, 2500, Paper), learn(Paper)),
    aggregate_all(count, ( between(1, 2500, Paper), grade(Paper, 31, pass) ), Passes).

learn(Paper) :-
    Bonus is Paper mod 17,
    assertz(( grade(Paper, Mark, Grade) :- Total is Mark + Bonus, ( Total >= 40 -> Grade = pass ; Grade = fail ) )).
