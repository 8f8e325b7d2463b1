% What a cut removes in each control construct. Every body runs as a static clause, as an asserted clause and under
% call/1, which take different paths through the compiler. The answer `next` shows that the clause was not committed.

digit(1).
digit(2).
digit(3).

cut_in(conjunction, X) :- digit(X), !.
cut_in(goals_after_it_still_backtrack, X) :- !, digit(X).
cut_in(left_of_a_disjunction, X) :- digit(X), ( ! ; true ).
cut_in(right_of_a_disjunction, X) :- digit(X), ( true ; ! ).
cut_in(nested_disjunction, X) :- digit(X), ( X = 1 ; ( fail ; X = 2, ! ) ).
cut_in(then_branch, X) :- digit(X), ( X > 1 -> ! ; true ).
cut_in(else_branch, X) :- digit(X), ( X < 2 -> true ; ! ).
cut_in(then_without_else, X) :- digit(X), ( X > 1 -> ! ).
cut_in(condition, X) :- digit(X), ( digit(_), ! -> true ; fail ).
cut_in(failing_condition_keeps_else, X) :- ( digit(Y), !, Y > 1 -> X = then ; X = else ).
cut_in(disjunction_in_condition, X) :- ( ( !, fail ; true ) -> X = then ; X = else ).
cut_in(then_inside_condition, X) :- digit(X), ( ( true -> ! ; true ) -> true ).
cut_in(soft_condition, X) :- ( digit(X), ! *-> true ; X = else ).
cut_in(failing_soft_condition_keeps_else, X) :- ( !, fail *-> X = then ; X = else ).
cut_in(soft_condition_keeps_later_choices, X) :- ( !, digit(X) *-> true ; X = else ).
cut_in(soft_then_branch, X) :- ( digit(X) *-> X > 1, ! ; X = else ).
cut_in(soft_else_branch, X) :- digit(X), ( fail *-> true ; ! ).
cut_in(negation, X) :- digit(X), \+ ( digit(Y), !, Y == X ).
cut_in(double_negation, X) :- digit(X), \+ \+ !.
cut_in(call, X) :- digit(X), call(!).
cut_in(called_conjunction, X) :- call(( digit(X), ! )).
cut_in(call_with_arguments, X) :- call(',', digit(X), !).
cut_in(variable_goal, X) :- Cut = !, digit(X), Cut.
cut_in(once, X) :- digit(X), once(!).
cut_in(ignore, X) :- digit(X), ignore(( !, fail )).
cut_in(caught_goal, X) :- catch(( digit(X), ! ), _, true).
cut_in(recovery, X) :- catch(throw(ball), ball, ( digit(X), ! )).
cut_in(findall, X) :- findall(Y, ( digit(Y), ! ), X).
cut_in(bagof, X) :- bagof(Y, ( digit(Y), Y > 1, ! ), X).
cut_in(forall, X) :- digit(X), forall(( digit(Y), ! ), ( !, Y == 1 )).
cut_in(cleanup, X) :- setup_call_cleanup(!, ( digit(X), ! ), !).
cut_in(module_prefix, X) :- digit(X), user:!.
cut_in(after_a_test, X) :- X = 1, X > 0, !.
cut_in(not_reached, X) :- digit(X), X > 3, !.
cut_in(twice, X) :- digit(Y), !, digit(X), X > Y, !.
cut_in(_, next).

:- dynamic asserted/1.

answers(static, Name, Answers) :-
    findall(X, cut_in(Name, X), Answers).
answers(asserted, Name, Answers) :-
    once(clause(cut_in(Name, X), Body)),
    retractall(asserted(_)),
    assertz((asserted(X) :- Body)),
    assertz(asserted(next)),
    findall(Y, asserted(Y), Answers).
answers(called, Name, Answers) :-
    once(clause(cut_in(Name, X), Body)),
    findall(X, ( Body ; X = next ), Answers).

expected(conjunction, [1]).
expected(goals_after_it_still_backtrack, [1, 2, 3]).
expected(left_of_a_disjunction, [1]).
expected(right_of_a_disjunction, [1, 1]).
expected(nested_disjunction, [1, 2]).
expected(then_branch, [1, 2]).
expected(else_branch, [1, 2]).
expected(then_without_else, [2]).
expected(condition, [1, 2, 3, next]).
expected(failing_condition_keeps_else, [else, next]).
expected(disjunction_in_condition, [else, next]).
expected(then_inside_condition, [1, 2, 3, next]).
expected(soft_condition, [1, next]).
expected(failing_soft_condition_keeps_else, [else, next]).
expected(soft_condition_keeps_later_choices, [1, 2, 3, next]).
expected(soft_then_branch, [2]).
expected(soft_else_branch, [1]).
expected(negation, [2, 3, next]).
expected(double_negation, [1, 2, 3, next]).
expected(call, [1, 2, 3, next]).
expected(called_conjunction, [1, next]).
expected(call_with_arguments, [1, next]).
expected(variable_goal, [1, 2, 3, next]).
expected(once, [1, 2, 3, next]).
expected(ignore, [1, 2, 3, next]).
expected(caught_goal, [1, next]).
expected(recovery, [1, next]).
expected(findall, [[1], next]).
expected(bagof, [[2], next]).
expected(forall, [1, 2, 3, next]).
expected(cleanup, [1, next]).
expected(module_prefix, [1]).
expected(after_a_test, [1]).
expected(not_reached, [next]).
expected(twice, [2]).

first(X) --> [X], !.
first(none) --> [].

braced(X) --> { digit(X), ! }.
braced(next) --> [].

called(X) --> { call(( digit(X), ! )) }.
called(next) --> [].

negated(X) --> { digit(X) }, \+ ( !, [a] ).

:- begin_tests(cut_scope).

test(a_cut_removes_the_choices_in_its_scope,
     [forall(( expected(Name, Expected), member(Way, [static, asserted, called]) )), Answers == Expected]) :-
    once(answers(Way, Name, Answers)).

test(a_cut_commits_a_grammar_rule, all(X == [a])) :-
    phrase(first(X), [a], _).

test(a_cut_in_braces_commits_a_grammar_rule, all(X == [1])) :-
    phrase(braced(X), []).

test(a_called_cut_in_a_grammar_rule_is_local, all(X == [1, next])) :-
    phrase(called(X), []).

test(a_negated_cut_in_a_grammar_rule_is_local, all(X == [1, 2, 3])) :-
    phrase(negated(X), []).

test(a_cut_in_a_phrase_is_local, all(X == [1, 2, 3])) :-
    digit(X),
    phrase(( [a], ! ), [a]).

:- end_tests(cut_scope).
