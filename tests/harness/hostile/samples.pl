% Terms to give to predicates that do not expect them.

:- dynamic fact/1.

fact(1).
fact(f(_)).

rule(X) :- fact(X), X \== 0.

%!  sample(+Shared, -Term) is nondet.
%   Shared is a variable that the other arguments of the goal may hold too.
sample(V, Term) :-
    member(Term,
           [ _, _, _, V, V, 0, 1, 2, 3, -1, 97, 255, 55296, 1114112, 70000000, 1152921504606846975,
             -1152921504606846976, 9223372036854775807, -9223372036854775808, 100000000000000000000,
             -100000000000000000000, 0.0, -0.0, 1.5, -2.5, 1.0e308, 1.0Inf, 1.5NaN,
             a, abc, '', 'é☃', ' ', '1', '\0\', [], '{}', '.', (','), '|', (-), (<), (@<), true, false, !, user, lists,
             user_input, user_output, read, write, inf, xfx, fact, rule, end_of_file, alpha, iso, double_quotes,
             "", "abc", "é☃ x", "f(X, Y", "p(X, 'y')", "~w~t~20|~a~n", "~*c~e~8r", '~s~p~',
             [a], [a, b, a], [1, 2, 3], [3, 1.0, 2], [0'a, 0'b], [V], [V, _], [a|V], [a|b], [[]], [[1], [2, 3]],
             [a-1, b-V], ['X' = V], [quoted(true), max_depth(2)], [variable_names(V)], [fact/1],
             f(), f(a), f(V), f(V, V), a-1, a = V, 1 + 2, - 1, 1 / 0, {a}, '$VAR'(1), '$VAR'(-1), '$VAR'('A'),
             fact/1, fact//1, rule/V, V/1, fact/100000000000, user:V, V:a, lists:append(_, _, _), V^fact(V),
             fact(V), rule(_), (fact(V) :- true), (a :- 1), (a --> b), (fact(V), !), (a ; 1), (\+ V), member(V, [1, 2]),
             throw(ball), atom(V), string(_), codes(_, _), digit(V), seed(1), count, max(V), '$stream'(0),
             '$stream'(999), error(V, _), error(type_error(a, b), context(V, V)), t, tree(a, [tree(V, [])])
           ]).
sample(_, Term) :- Term = f(Term).
sample(_, Term) :- Term = [a|Term].
sample(_, Term) :- Term = [Term].
sample(_, Term) :- Term = [1, 2|Term].
sample(_, Term) :- Term = 1 + Term.
sample(_, Term) :- Term = (true, Term).
sample(_, Term) :- Term = (Term ; true).
sample(_, Term) :- Term = (\+ Term).
sample(_, Term) :- Term = user:Term.
sample(V, Term) :- Term = V^Term.
sample(_, Term) :- Term = (a :- Body), Body = (fact(_), Body).
sample(_, Term) :- Term = tree(a, [Term]).
sample(_, Term) :- functor(Term, wide, 300).
sample(_, Term) :- numlist(1, 300, Term).
sample(V, V) :- dif(V, a).
sample(_, Term) :- freeze(Term, fail).
sample(_, Term) :- freeze(Term, throw(woken)).
sample(_, Term) :- current_output(Term).
sample(_, Term) :- assertz(fact(gone), Term), erase(Term).
sample(_, Term) :- once(clause(rule(_), _, Term)).

%!  goal(+Name, +Choices, -Goal) is det.
%   Goal has the samples with these numbers as its arguments.
goal(Name, Choices, Goal) :-
    nb_getval(samples, Samples),
    maplist(chosen(Samples, _), Choices, Arguments),
    Goal =.. [Name|Arguments].

chosen(Samples, Shared, Choice, Term) :-
    functor(Samples, _, Count),
    N is Choice mod Count + 1,
    arg(N, Samples, Sample),
    duplicate_term(Sample, Shared-Term).

%!  try(+Name, +Choices) is det.
%   Runs such a goal, and backtracks into it a few times. It succeeds if the goal does.
try(Name, Choices) :-
    goal(Name, Choices, Goal),
    findall(x, limit(3, Goal), [_|_]).

%!  arity(+Name, -Arity) is nondet.
arity(Name, Arity) :-
    between(0, 8, Arity),
    functor(Head, Name, Arity),
    predicate_property(Head, defined).

:- findall(V-Term, sample(V, Term), List), Samples =.. [samples|List], nb_setval(samples, Samples).
