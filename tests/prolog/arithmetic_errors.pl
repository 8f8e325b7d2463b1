% Compiled arithmetic raises the errors that is/2 raises when it is called, wherever in a clause it stands.

use(result, X) :- _ is X.
use(sum, X) :- Y is X + 1, kept(Y).
use(right_operand, X) :- Y is 1 - X, kept(Y).
use(nested, X) :- Y is 2 * (3 + abs(X)), kept(Y).
use(unused_result, X) :- _ is X * 0.
use(bound_result, X) :- 3 is X + 1.
use(result_that_is_no_number, X) :- three is X + 1.
use(guard, X) :- X > 0, !.
use(comparison, X) :- 1.5 =\= X.
use(with_itself, X) :- X =:= X.
use(condition, X) :- ( X < 0 -> true ; true ).
use(negation, X) :- \+ X >= 0.
use(after_a_call, X) :- kept(X), Y is X // 2, kept(Y).
use(called, X) :- G = (_ is X + 1), G.

kept(_).

mistake(_, instantiation_error).
mistake(1 + _, instantiation_error).
mistake(ten, type_error(evaluable, ten/0)).
mistake(half(4), type_error(evaluable, half/1)).
mistake(1 / 0, evaluation_error(zero_divisor)).
mistake(1.5 mod 2, type_error(integer, 1.5)).
mistake(sqrt(-1), evaluation_error(undefined)).
mistake(1.0e308 * 10, evaluation_error(float_overflow)).

divide(slash, X, Y, Z) :- Z is X / Y.
divide(truncating, X, Y, Z) :- Z is X // Y.
divide(flooring, X, Y, Z) :- Z is X div Y.
divide(mod, X, Y, Z) :- Z is X mod Y.
divide(rem, X, Y, Z) :- Z is X rem Y.
divide(constant, X, _, Z) :- Z is X mod 0.

size([], 0).
size([_|Rest], N) :- N is M + 1, size(Rest, M).

itself(N) :- N is N + 1.

unreached(N) :- ( N > 0 -> true ; _ is 1 / 0 + nothing ).

raised(Goal, Formal) :- catch(( Goal, Formal = none ), error(Formal, _), true), !.

:- begin_tests(arithmetic_errors).

test(every_position_raises_the_same_error,
     [forall(( clause(user:use(Where, _), _), mistake(X, Expected) )), Formal == Expected]) :-
    raised(use(Where, X), Formal).

test(every_division_by_zero_is_an_error,
     [forall(( clause(user:divide(How, _, _, _), _), member(X, [1, 100000000000000000000]) )),
      error(evaluation_error(zero_divisor))]) :-
    divide(How, X, 0, _).

test(a_variable_that_is_bound_too_late_is_an_error, error(instantiation_error)) :-
    size([a, b], _).

test(a_variable_cannot_be_incremented, error(instantiation_error)) :-
    itself(_).

test(a_mistake_that_is_not_reached_is_harmless) :-
    unreached(1).

test(a_variable_may_hold_an_expression, Z == 2) :-
    once(divide(truncating, 2 + 3, 4 - 2, Z)).

test(a_cyclic_expression_is_an_error, error(type_error(expression, _))) :-
    X = 1 + X,
    _ is X.

test(a_shared_expression_is_evaluated_once, N == 1267650600228229401496703205376) :-
    length(Levels, 100),
    foldl([_, E, E + E]>>true, Levels, 1, Expression),
    N is Expression.

:- end_tests(arithmetic_errors).
