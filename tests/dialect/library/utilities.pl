% The small libraries: error, random, gensym, debug, occurs, terms, option, varnumbers, strings, nb_set and charsio.
:- include('../cases').

:- multifile error:has_type/2.
error:has_type(even, X) :- integer(X), X mod 2 =:= 0.

% The sorted set of what Goal gives in many tries: enough that missing a value is out of the question.
outcomes(X, Goal, Set) :- findall(X, (between(1, 500, _), Goal), All), sort(All, Set).
increment(X, Y) :- integer(X), Y is X + 1.
total(X, Before, After) :- integer(X), After is Before + X.

case(must_be(integer, 1)).
case(must_be(integer, a)).
case(must_be(integer, f(_))).
case(must_be(positive_integer, 0)).
case(must_be(nonneg, _)).
case(must_be(atom, "s")).
case(must_be(var, a)).
case(must_be(boolean, yes)).
case(must_be(list, [a|_])).
case(must_be(list, [a|b])).
case(must_be(list(integer), [1,a])).
case(must_be(list(integer), [1,_])).
case(must_be(list(integer), foo)).
case(must_be(chars, [a,1])).
case(must_be(between(1,3), 4)).
case(must_be(between(1,3), 1.5)).
case(must_be(between(1.0,3), 1.5)).
case(must_be(oneof([a,b]), c)).
case(must_be(oneof([a,b]), f(_))).
case(must_be(ground, f(_))).
case(must_be(pair, a)).
case(must_be(even, 2)).
case(must_be(even, 3)).
case(must_be(odd, 3)).
case(is_of_type(list(even), [2,4])).
case(is_of_type(text, "s")).
case(is_of_type(callable, 3)).
case(type_error(a, b)).
case(domain_error(a, b)).
case(existence_error(a, b)).
case(permission_error(a, b, c)).
case(instantiation_error(_)).
case(resource_error(a)).
case(syntax_error(a)).

case(outcomes(X, random_between(1, 4, X), _)).
case(outcomes(X, random(1, 4, X), _)).
case(outcomes(T, (random(X), ( float(X), X > 0, X < 1 -> T = ok ; T = X )), _)).
case(outcomes(T, (random(1, 2.0, X), ( float(X), X >= 1, X =< 2 -> T = ok ; T = X )), _)).
case(outcomes(X, random_member(X, [a,b,c]), _)).
case(outcomes(X-R, random_select(X, [a,b,c], R), _)).
case(outcomes(L, random_select(x, L, [a,b]), _)).
case(outcomes(P, random_permutation([a,b,c], P), _)).
case(outcomes(P, random_permutation(P, [a,b]), _)).
case(outcomes(S-R, random_subseq([a,b], S, R), _)).
case(outcomes(L, random_subseq(L, [a,b], [c]), _)).
case(outcomes(X-Y, random_perm2(a, b, X, Y), _)).
case(outcomes(S, randset(2, 3, S), _)).
case(outcomes(S, randseq(2, 3, S), _)).
case(outcomes(L, random_numlist(0.5, 1, 2, L), _)).
case(outcomes(T, ( maybe -> T = yes ; T = no ), _)).
case(outcomes(T, ( maybe(1.0) -> T = yes ; T = no ), _)).
case(outcomes(T, ( maybe(0, 3) -> T = yes ; T = no ), _)).
case(random_between(3, 1, _)).
case(random_between(a, 1, _)).
case(random_between(1, 2.0, _)).
case(random_between(_, 1, _)).
case(random(1, 1, _)).
case(random(3, 1, _)).
case(random(a, 1, _)).
case(random(_, 1, _)).
case(random(0, 1+1, _)).
case(random_member(_, [])).
case(random_member(_, foo)).
case(random_member(_, _)).
case(random_select(_, [], _)).
case(random_permutation(_, _)).
case(random_permutation(foo, _)).
case(randset(4, 3, _)).
case(randseq(4, 3, _)).
case(maybe(2.0)).
case(maybe(4, 3)).
case(\+ \+ (set_random(seed(7)), random(X), set_random(seed(7)), random(X))).
case(\+ \+ (getrand(S), random(X), setrand(S), random(X))).

case((gensym(node, _), gensym(node, _), gensym(edge, _))).
case((reset_gensym(node), gensym(node, _), gensym(edge, _))).
case((reset_gensym, gensym(edge, _))).
case(gensym(_, _)).
case(gensym(1, _)).

case(debugging(search)).
case(debug(search, "hidden ~w", [1])).
case((debug(search), debugging(search))).
case(debugging(search, _)).
case((nodebug(search), debugging(search, _))).
case((debug(step(_)), debugging(step(1)))).
case(assertion(member(_, [a,b]))).
case(assertion(1 > 2)).
case(assertion(throw(oops))).

case(findall(S, sub_term(S, f(a, g(b), [c])), _)).
case(contains_term(g(_), f(g(a)))).
case(contains_var(X, f(g(X)))).
case(contains_var(_, f(g(_)))).
case(free_of_term(a, f(_))).
case(free_of_var(a, f(_))).
case(sub_var(a, f(a, a))).
case(occurrences_of_term(a, f(a, _, g(a)), _)).
case(occurrences_of_var(a, f(a, _, g(a)), _)).
case(sub_term_shared_variables(g(X, Y), f(X, g(X, Y)), _)).
case(variant(f(_, _), f(_, _))).
case(subsumes_chk(f(_), f(a))).
case(subsumes(f(_), f(a))).
case(subsumes(f(a), f(_))).
case(term_subsumer(f(a, b, a), f(c, b, c), _)).
case(same_functor(f(a, b), _)).
case(same_functor(_, f(a), _)).
case(same_functor(_, _, g, 1)).
case(mapargs(increment, f(1, 2), _)).
case(mapsubterms(increment, f(1, [2, a], _), _)).
case(foldsubterms(total, f(1, [2, a], _), 0, _)).

case(option(depth(_), [depth(3), depth(4)])).
case(option(depth(_), [depth = 3])).
case(option(depth(4), [depth(3), depth(4)])).
case(option(depth(_), [])).
case(option(depth(_), [], 5)).
case(option(depth(5), [depth(3)], 5)).
case(option(_, [a(1)])).
case(select_option(b(_), [a(1), b(2), c = 3], _)).
case(select_option(d(_), [a(1)], _, none)).
case(merge_options([b(1), a = 2], [c(3), b(4)], _)).

case(numbervars(f(_, _))).
case(varnumbers(f('$VAR'(1), '$VAR'(0), '$VAR'(1)), _)).
case(varnumbers(f('$VAR'(1), '$VAR'(2)), 1, _)).
case(varnumbers_names(f('$VAR'('X'), '$VAR'('Y'), '$VAR'('X')), _, _)).
case(max_var_number(f('$VAR'(3), '$VAR'(1)), -1, _)).

case(string_lines("a\nb\n", _)).
case(string_lines("a\r\n\nb", _)).
case(string_lines("", _)).
case(string_lines(_, [a, "b"])).
case(\+ \+ (empty_nb_set(S), forall(member(X, [b,a,b]), add_nb_set(X, S)), nb_set_to_list(S, L), write(L))).
case(\+ \+ (empty_nb_set(S), forall((between(1, 300, I), X is I mod 100), add_nb_set(X, S)), size_nb_set(S, 100))).
case(format_to_codes("~w", [ab], _)).
case(write_to_codes(a+b, _)).
case(with_output_to_codes(write(hi), _)).
case(read_from_codes(`foo(X, X).`, _)).
case(read_from_chars(`foo(X, X).`, _)).
case(number_to_chars(12, _)).
