% Modules: exports, imports, meta-predicates, and what each module sees.

:- include('../cases').
:- use_module(files/shapes).
:- use_module(files/facade, [sides/2, area/2 as surface]).
:- use_module(files/even).

hook(from_user).
helper(user).
last(_, mine).
text("a").

case(area(square(3), _)).
case(surface(square(2), _)).
case(sides(square, _)).
case(secret(_)).
case(shapes:secret(_)).
case(shapes:unheard_of(_)).
case(_ = (a has b)).
case(which(helper(_))).
case(shapes:which(helper(_))).
case(qualified(_)).
case(falls_back(_)).
case((last([a, b], _), library_last(_))).
case((assertz(made(1)), made(_))).
case((remember(2), findall(X, made(X), _), findall(X, shapes:made(X), _))).
case((chars(_), text(_))).
case((even(4), \+ even(3))).
case(once(predicate_property(area(_, _), imported_from(_)))).
case(maplist(shapes:secret, [_])).
