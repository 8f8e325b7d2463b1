% A lambda that is called as a term runs compiled code, which must do what library(yall) would have done.

:- use_module(library(yall)).

colour(red).
colour(green).

case([X, Y]>>(Y is 2 * X + 1), [3, _]).
case([X]>>colour(X), [_]).
case([X]>>(colour(X), !), [_]).
case([X, Y]>>(colour(X), \+ X = red ; Y = other), [_, _]).
case([X, X]>>true, [a, b]).
case([X, X]>>true, [_, b]).
case([K-V, V-K]>>atom(K), [a-1, _]).
case([K-_]>>atom(K), [no_pair]).
case([[a|T], T]>>true, [[a, b], _]).
case([X]>>(X = f(Y, Y, _)), [_]).
case([X]>>(_ = X), [a]).
case({Outer}/[X]>>(Outer = X), [a]).
case({Outer}/[f(X)]>>(Outer = X), [a]).
case({f(A, B)}/[X]>>(A = X, B = g(_, X)), [a]).
case({}/[X]>>(X = 1), [_]).
case(bad/[X]>>(X = 1), [_]).
case([X]>>(X = "text"-1.5-123456789012345678901234567890), [_]).
case([X, N]>>(N is [X] + 1), [2, _]).
case([X]>>(X is foo + 1), [_]).
case([X]>>missing(X), [_]).
case([G]>>G, [colour(_)]).
case([G]>>(colour(_), G), [!]).
case([X]>>(X = a, 1), [_]).
case([X]>>append([X]), [a, [b], _]).
case([X, Y]>>(X = Y), [a]).
case([X|_]>>atom(X), [a]).
case([]>>colour(_), []).
case([X]>>(lists:last([a, b], X)), [_]).
case([Xs, Ys]>>maplist([X, Y]>>(Y is X + 1), Xs, Ys), [[1, 2], _]).
case([X]>>(Count = count(0), arg(1, Count, X), nb_setarg(1, Count, 1)), [_]).
case([X]>>(X = Frozen, X = 1), [_]) :- freeze(Frozen, fail).
case([X]>>(X = 1), [Frozen]) :- freeze(Frozen, colour(_)).
case([X]>>memberchk(X, Long), [500]) :- numlist(1, 500, Long).
case([X]>>last(Long, X), [_]) :- length(Long, 500).
case([X]>>(arg(1, Cyclic, f(_, Y)), X = Y), [end]) :- Cyclic = f(Cyclic, _).

% The answers and the inferences of a goal, on its second run.
outcome(Goal, Shown, Answers-Cost) :-
    findall(x, catch(Goal, _, true), _),
    statistics(inferences, Before),
    findall(Answer, catch(( Goal, copy_term_nat(Shown, Answer) ), error(Answer, _), true), Answers),
    statistics(inferences, After),
    Cost is After - Before.

:- begin_tests(lambdas).

test(a_call_is_as_the_library_makes_it, [forall(case(Head>>Body, Arguments)), Answers-Cost =@= Expected-Extra]) :-
    Call =.. [>>, Head, Body|Arguments],
    outcome(user:Call, Head-Arguments, Answers-Cost),
    outcome(yall:apply_lambda(Head, user:Body, Arguments), Head-Arguments, Expected-Less),
    Extra is Less + 1.

test(a_variable_that_is_bound_between_calls_is_seen, First-Second =@= _-b) :-
    Lambda = [X]>>(X = Outer), call(Lambda, First), Outer = b, call(Lambda, Second).

test(there_may_be_more_shapes_than_are_kept) :-
    forall(between(1, 1200, N), ( atom_concat(f, N, Name), Term =.. [Name, X], call([X, Y]>>(Y = Term), N, Made), arg(1, Made, N) )).

:- end_tests(lambdas).
