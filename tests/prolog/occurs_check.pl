% Under the flag occurs_check, no way of unifying makes a cyclic term.

:- begin_tests(occurs_check).

:- dynamic stored/2.

stored(X, s(X)).
stored(X, [X]) :- true, nonvar(a).

same(X, X).

wraps(X, s(X)).

ties(X) :- X = f(_, X).

inspects(X) :- arg(1, f(g(X)), X).

twice(f(X, X)).

wide(X, w(1, 2, 3, 4, 5, 6, 7, 8, X)).

outgrows(X, s(X)) :- !, fail.
outgrows(_, _).

checked(Goal) :-
    setup_call_cleanup(set_prolog_flag(occurs_check, true), once(Goal), set_prolog_flag(occurs_check, false)).

cyclic(X = f(X)).
cyclic(f(X, Y) = f(Y, g(X))).
cyclic(same(X, [X])).
cyclic(wraps(X, X)).
cyclic(ties(_)).
cyclic(stored(X, X)).
cyclic(clause(stored(X, X), _)).
cyclic(\+ X \= f(X)).
cyclic(\+ outgrows(X, X)).
cyclic(member(X, [f(X)])).
cyclic(memberchk(X, [f(X)])).
cyclic(append([a], X, X)).
cyclic(X =.. [f, X]).
cyclic(arg(1, f(g(X)), X)).
cyclic(inspects(_)).
cyclic(twice(f(X, g(X)))).
cyclic(wide(X, X)).

test(a_goal_that_makes_a_cycle_fails_only_under_the_flag, forall(cyclic(Goal))) :-
    \+ \+ Goal,
    \+ checked(Goal),
    \+ \+ Goal.

test(other_goals_keep_their_answers, Answers == [[]-[a], [a]-[]]) :-
    checked(findall(Front-Back, append(Front, Back, [a]), Answers)).

test(bindings_still_wake_goals, Woken == yes) :-
    freeze(X, Woken = yes),
    checked(same(X, a)).

test(inferences_are_counted_as_usual, Checked == Plain) :-
    Goal = ( numlist(1, 5, Ns), reverse(Ns, _), wraps(a, _) ),
    copy_term(Goal, Copy),
    once(call_time(Goal, Before)),
    checked(call_time(Copy, After)),
    memberchk(inferences(Plain), Before),
    memberchk(inferences(Checked), After).

:- end_tests(occurs_check).
