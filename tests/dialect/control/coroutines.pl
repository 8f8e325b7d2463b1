% dif/2, freeze/2, when/2, and the goals that copy_term/3 gives for them.
:- include('../cases').

different([]).
different([X|Xs]) :- maplist(dif(X), Xs), different(Xs).

case(dif(a, b)).
case(dif(a, a)).
case(dif(X, X)).
case(dif(1, 1.0)).
case(dif(_, a)).
case(dif(a, _)).
case(dif(_, _)).
case(dif(_, f(_))).
case(dif(f(_), f(a))).
case(dif(f(_, _), f(a, b))).
case((dif(X, a), X = a)).
case((dif(X, a), X = b)).
case((dif(X, Y), X = Y)).
case((dif(X, Y), X = a, Y = a)).
case((dif(X, _), X = a)).
case((dif(_, Y), Y = a)).
case((dif(X, Y), X = a, Y = b)).
case((dif(X, Y), X = Z, Z = Y)).
case((dif(X, Y), X = f(A), Y = f(B), A = B)).
case((dif(X, Y), f(X, Y) = f(a, a))).
case((dif(f(X, _), f(a, b)), X = a)).
case((dif(f(X, _), f(a, b)), X = c)).
case((dif(f(X, Y), f(Y, X)), X = Y)).
case((dif(f(X, Y), f(A, B)), X = A, Y = B)).
case((dif(X, a), dif(X, b))).
case((dif(X, a), dif(X, a))).
case((dif(X, a), dif(Y, b), X = Y)).
case((dif(X, a), member(X, [a,b,a,c]))).
case((dif(X, a), memberchk(X, [a,b,c]))).
case((dif(X, a), X \= a)).
case((dif(X, a), ( X = a -> R = same ; R = different ))).
case((dif(X, a), findall(X, true, _))).
case((dif(X, a), copy_term(X, Y), Y = a)).
case((different([A,B,C]), maplist(between(1, 3), [A,B,C]))).
case(different([_,_,_])).

case(freeze(a, write(now))).
case(freeze(_, write(later))).
case((freeze(X, write(X)), X = a)).
case((freeze(X, fail), X = a)).
case((freeze(X, write(1)), freeze(X, write(2)))).
case((freeze(X, write(1)), freeze(X, write(2)), X = a)).
case((freeze(X, write(1)), freeze(Y, write(2)), X = Y, write(joined), X = a)).
case((freeze(X, X > 1), member(X, [1,2,3]))).
case((freeze(X, member(_, [a,b])), X = go)).
case((freeze(X, write(1)), dif(X, a))).
case((freeze(X, write(1)), dif(Y, a), X = Y, Y = b)).
case(frozen(_, _)).
case(frozen(a, _)).
case((freeze(X, write(1)), frozen(X, _))).
case((freeze(X, write(1)), freeze(X, write(2)), frozen(X, _))).
case((dif(X, a), frozen(f(X), _))).

case(when(nonvar(a), write(now))).
case(when(nonvar(_), write(later))).
case(when(ground(f(_, _)), write(later))).
case((when(ground(f(X, _)), write(later)), X = a)).
case((when(ground(X + Y), _ is X + Y), X = 1, Y = 2)).
case((when(ground(X), write(X)), X = f(Y), write(first), Y = 1)).
case(when(?=(_, _), write(later))).
case((when(?=(X, Y), write(decided)), X = Y)).
case((when(?=(X, Y), write(decided)), X = a, write(first), Y = b)).
case(when((nonvar(_) ; nonvar(_)), write(later))).
case(when((nonvar(_), nonvar(_)), write(later))).
case((when((nonvar(X) ; nonvar(Y)), write(once)), X = a, Y = b)).
case((when((nonvar(X) ; nonvar(_)), write(once)), X = a)).
case((when((nonvar(X), nonvar(Y)), write(both)), Y = a, write(first), X = b)).
case(when(_, true)).
case(when(foo, true)).
case(when((nonvar(_), foo), true)).
