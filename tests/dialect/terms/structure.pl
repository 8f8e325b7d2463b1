% Testing, comparing, building and sorting terms, and collecting solutions.

:- include('../cases').

case(callable(a:b)).
case(callable(3)).
case(callable("a")).
case(is_list([a|_])).
case(atomic("a")).
case(rational(1)).
case(rational(1.0)).
case(nonground(f(a, _, _), _)).
case(compound(f())).

case(compare(_, 1, 1.0)).
case(compare(a, 1, 2)).
case(compare(1, 1, 2)).
case(compare(_, "a", a)).
case(compare(_, f(a), "a")).
case(compare(_, 1, "a")).
case(f(X, Y)=@=f(Y, X)).
case(f(X, X)=@=f(X, _)).
case(f(_, _)\=@=f(Z, Z)).
case(?=(a, b)).
case(?=(_, _)).
case(?=(X, X)).
case(?=(f(_, a), f(_, b))).
case(unifiable(f(_, _, _), f(1, 2, 3), _)).
case(unifiable(_, _, _)).
case(unifiable(f(X, Y), f(Y, X), _)).
case(unifiable(f(X, Y, X), f(Y, _, 1), _)).
case(unifiable(a, a, _)).
case(unifiable(a, b, _)).
case(unifiable(1, _, _)).
case(unify_with_occurs_check(X, f(X))).
case(unify_with_occurs_check(f(X, Y), f(Y, g(X)))).
case(subsumes_term(f(_), f(a))).
case(subsumes_term(f(X, X), f(_, _))).
case(subsumes_term(X, f(X))).
case(subsumes_term(f(X, Y), f(Y, X))).
case(subsumes_term(g(X), g(X))).
case(term_subsumer(f(a, b, a), f(c, b, c), _)).
case((freeze(X, fail), X\=a)).
case((freeze(X, true), X=@=_)).
case((freeze(X, true), freeze(Y, true), X=@=Y)).

case(functor(_, foo, -1)).
case(functor(f(), _, _)).
case(functor(_, "s", 1)).
case(functor(_, "s", 0)).
case(functor(_, f(a), 0)).
case(functor(_, 1, 1)).
case(functor(a, _, a)).
case(functor(_, _, 0)).
case(functor(_, foo(a), _)).

case(arg(_, f(a, b), _)).
case(arg(_, f(a, b), a)).
case(arg(_, f(a, b), b)).
case(arg(-1, f(a), _)).
case(arg(a, f(a), _)).
case(arg(1, a, _)).
case(arg(_, f(), _)).
case(arg(100000000000000000000, f(a), _)).
case(arg(1.0, f(a), _)).
case(arg(_, f(a, b, a, c), a)).

case(_=..[a]).
case(_=..[1]).
case(_=..[1, 2]).
case(_=..[f(a)]).
case(_=..[f(a), b]).
case(_=..[]).
case(_=..[_, a]).
case(_=..[f|_]).
case(_=..foo).
case(_=..[f|a]).
case(f()=.._).
case(f(a)=..foo).
case(_=.._).
case("s"=.._).
case(_=..["s", a]).
case(_=..[_]).
case(f(a)=..[]).
case(f(a)=..[1, a]).

case(compound_name_arity(_, f, 0)).
case(compound_name_arity(a, _, _)).
case(compound_name_arity(_, 1, 1)).
case(compound_name_arity(_, f, -1)).
case(compound_name_arity(_, _, 1)).
case(compound_name_arguments(_, f, [])).
case(compound_name_arguments(a, _, _)).
case(compound_name_arguments(_, 1, [a])).
case(compound_name_arguments(_, f, [a|_])).
case(compound_name_arguments(_, f, a)).
case(compound_name_arguments(f(a), _, _)).

case(term_variables(f(X, _, X), _)).
case(term_variables(f(_), foo)).
case(term_variables(f(_, _), _, _)).
case(term_variables(f(_), [a|b])).
case(term_singletons(f(X, _, X), _)).

case((T=f(X, _, X), numbervars(T, 0, _))).
case(numbervars(f(_), a, _)).
case(numbervars(f(_), _, _)).
case(numbervars(f(_), -2, _)).
case(numbervars(f(X, _, X), 0, _, [singletons(true)])).
case(numbervars(f(_), 0, _, [functor_name(v)])).
case((freeze(X, true), numbervars(X, 0, _))).
case((freeze(X, true), numbervars(X, 0, _, [attvar(skip)]))).
case((freeze(X, fail), numbervars(X, 0, _, [attvar(bind)]))).
case(term_hash(_, _)).
case(same_term(f(a), f(a))).
case(same_term(1.0, 1.0)).
case(same_term("a", "a")).

case(length(_, -1)).
case(length([a], -1)).
case(length([a|_], 0)).
case(length([a|_], -1)).
case(length(_, a)).
case(length([a], a)).
case(length(a, _)).
case(length([a|b], _)).
case(length([a|_], _)).
case(length(L, L)).
case(length([a|L], L)).
case(length(_, 1.0)).
case(length([a], 100000000000000000000)).
case(length([a|b], 1)).
case(length([a, b|c], 1)).
case(length("abc", _)).

case(sort([c, a, b, a], _)).
case(sort(a, _)).
case(sort([a|_], _)).
case(sort([a|b], _)).
case(sort([b, a], foo)).
case(msort([b, 1, 1.0, "s", f(x), _, a, 0.5], _)).
case(sort(0, @>=, [1, 3, 2, 3], _)).
case(sort(1, @<, [f(2, a), f(1, b), f(2, c)], _)).
case(sort(1, @>, [f(2, a), f(1, b), f(2, c)], _)).
case(sort(1, @>=, [f(2, a), f(1, b), f(2, c)], _)).
case(sort(2, @<, [f(1)], _)).
case(sort(1, @<, [a], _)).
case(sort(1, @<, [_], _)).
case(sort(-1, @<, [], _)).
case(sort(0, foo, [], _)).
case(sort(0, <, [2, 1, 2], _)).
case(sort(0, =<, [2, 1, 2], _)).
case(sort([1, 1], @<, [f(g(2)), f(g(1))], _)).
case(sort(_, @<, [], _)).
case(sort(0, _, [], _)).
case(sort(0, 1, [], _)).
case(sort([0], @<, [b, a], _)).
case(keysort([b-1, a-2, b-0], _)).
case(keysort([a], _)).
case(keysort([_], _)).
case(keysort([a-1|_], _)).
case(keysort([a-1], [b])).
case(keysort([a+1], _)).
case(sort([1, 1.0], _)).

case(bagof(X, member(X-_, [1-b, 2-a, 3-b]), _)).
case(bagof(X, member(X-_, [1-A, 2-_, 3-A]), _)).
case(bagof(X, member(X-_, [1-f(_), 2-g, 3-f(_)]), _)).
case(bagof(X, member(X, [1]), foo)).
case(bagof(X, user:(Y^member(X-Y, [1-a, 2-b])), _)).
case(bagof(X, (true, Y^member(X-Y, [1-a, 2-b])), _)).
case(_^true).
case(bagof(_, _, _)).
case(setof(X-Y, member(X-Y, [_-1, _-2]), _)).
case(setof(X, member(X-_, [2-a, 1-a, 2-b]), [1|_])).
case(bagof(X, \+member(X, [_]), _)).
case(bagof(X, (member(X, [1, 2]), dif(_, a)), _)).
case(setof(X, member(X, [1]), [a|b])).
case(bagof(X, member(X-_, [1-1, 2-1.0]), _)).
