% library(apply), and lambda expressions.
:- include('../cases').

small(X) :- X < 3.
double(X, Y) :- Y is 2 * X.
add(X, Y, Z) :- Z is X + Y.
add(X, Y, Z, Sum) :- Sum is X + Y + Z.
add(W, X, Y, Z, Sum) :- Sum is W + X + Y + Z.
add(V, W, X, Y, Z, Sum) :- Sum is V + W + X + Y + Z.
colour(red).
colour(green).
half(X, Y) :- X mod 2 =:= 0, Y is X // 2.

case(maplist(small, [1,2])).
case(maplist(small, [1,5])).
case(maplist(colour, [_,_])).
case(maplist(=(a), _)).
case(maplist(small, foo)).
case(maplist(_, [1])).
case(maplist(_, [])).
case(maplist(double, [1,2], _)).
case(maplist(succ, _, [1,2])).
case(maplist(add, [1,2], [3,4], _)).
case(maplist(add, [1,2], [3], _)).
case(maplist(add, [1], [2], [3], _)).
case(include(small, [1,5,2], _)).
case(include(colour, [_,blue], _)).
case(include(small, [1], [])).
case(exclude(small, [1,5,2], _)).
case(partition(small, [1,5,2,7], _, _)).
case(partition(small, [], _, _)).
case(partition([X,O]>>compare(O,X,2), [1,2,3], _, _, _)).
case(convlist(half, [1,2,3,4], _)).
case(foldl(add, [1,2,3], 0, _)).
case(foldl(add, [], 0, _)).
case(foldl(add, [1,2], [3,4], 0, _)).
case(foldl(add, [1], [2], [3], 0, _)).
case(foldl(add, [1], [2], [3], [4], 0, _)).
case(scanl(add, [1,2,3], 0, _)).
case(scanl(add, [1,2], [3,4], 0, _)).
case(scanl(add, [1], [2], [3], 0, _)).
case(scanl(add, [1], [2], [3], [4], 0, _)).
case(maplist([X,Y]>>(Y is X*X), [1,2,3], _)).
case(foldl([X,A,B]>>(B is A+X), [1,2,3], 0, _)).
case((N = 10, maplist([X,Y]>>(Y is X+N), [1,2], _))).
case(maplist([X]>>(X = _), [1,2])).
case(maplist([X]>>(X = Y), [1,Y])).
case(maplist(Y/[X]>>(X = Y), [1,_])).
case(maplist({Y}/[X]>>(X = Y), [1,_])).
case(maplist({Y}/[X]>>(X = Y), [1,2])).
case(call([X]>>add(X), 1, 2, _)).
case(call([X,Y]>>(X = Y), 1)).
case(call([]>>true)).
case(call(_>>true)).
case(call(foo>>true)).
case(call([a|_]>>true, a)).
case(call([X]>>colour(X), _)).
case(call([_]>>_, a)).
case(call({X}/colour(X))).
case(call({X}/add(X,1), 2, _)).
case(call({}/colour, _)).
case(call(foo/colour, _)).
case(call([A,B,C,D,E,F,G]>>(G = [A,B,C,D,E,F]), 1, 2, 3, 4, 5, 6, _)).
case(is_lambda([X]>>foo(X))).
case(is_lambda({}/[X]>>foo(X))).
case(is_lambda(foo)).
case(is_lambda(_)).
case(lambda_calls([X]>>foo(X), [a,b], _)).
case(lambda_calls([X]>>foo(X), 2, _)).
