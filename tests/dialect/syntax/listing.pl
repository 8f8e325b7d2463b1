% The layout of listing/1 and portray_clause/1.

:- dynamic fact/1, empty/2.
:- multifile shared/1.
:- meta_predicate twice(0).
:- op(700, xfx, likes).

main :-
    assertz((fact(X) :- fact(X), fact(_))),
    forall(member(What, [fact, empty/2, [shared, twice], step, long]), listing(What)),
    listing(twice/1, [variable_names(generated)]),
    catch(listing(missing/1), error(Formal, _), ( print(Formal), nl )),
    forall(( clauses(Clauses), member(Clause, Clauses) ), portray_clause(Clause)).

fact('A b').
fact("text").
fact([1, 2]-f(x, y)).

shared(1).

twice(Goal) :- call(Goal), call(Goal).

step(N, Sign) :- ( N > 0 -> Sign = plus ; N < 0 *-> Sign = minus, nl ; Sign = zero ), !.
step(X, _Unused) :- \+ fact(X), \+ (fact(X), nl), \+ (nl ; fail), (fact(X) -> nl), X likes [X|_].
step(_, All) :- findall(X, (fact(X), nl), All), catch(nl, Error, (print(Error), fail)), twice((nl ; nl)).
step(_, _) :- ( (nl ; fail), nl ; (nl -> fail ; nl) -> nl ; \+ \+ nl ).

long(First, Second) :- step(a_rather_long_name_for_a_term(First), another_long_name(Second, First)).
long(First, Rest) :- step([a_rather_long_name_for_a_term(First), another_long_name(First, First)|Rest], a).
long(Name, _) :- format("A line of text that is long enough to need a line of its own: ~w~n", [Name]).

clauses([a, 'A', "s", [a, b], 1+2, +, _, f(X, _, X), (a :- true), (a :- b, #), (a, b), (a ; b), \+ a, {a, b}]).
clauses([(:- a, b), (:- dynamic a/1), (?- a), (a, b --> c, {d}, [e]), (a => b), (m:a :- m:b), ((a :- b) :- c)]).
clauses([(h :- forall(a, \+ b), once((a ; b)), call((a, b)), setof(X, Y^(p(X), q(Y)), _), unknown((a, b)))]).
clauses([(h :- bagof(X, (p(X), q(X)), _), (a :- b))]).
