% library(aggregate) and library(solution_sequences).
:- include('../cases').

age(ann, 30).
age(bob, 25).
age(cat, 30).
age(dan, 25).
sale(north, tea, 3).
sale(north, jam, 5).
sale(south, tea, 3).
sale(north, tea, 3).

case(aggregate_all(count, age(_, _), _)).
case(aggregate_all(count, fail, _)).
case(aggregate_all(sum(A), age(_, A), _)).
case(aggregate_all(sum(A * 0.5), age(_, A), _)).
case(aggregate_all(sum(_), fail, _)).
case(aggregate_all(sum(N), age(N, _), _)).
case(aggregate_all(bag(A), age(_, A), _)).
case(aggregate_all(set(A), age(_, A), _)).
case(aggregate_all(max(A), age(_, A), _)).
case(aggregate_all(max(A + 1), age(_, A), _)).
case(aggregate_all(min(A), age(_, A), _)).
case(aggregate_all(max(_), fail, _)).
case(aggregate_all(min(_), fail, _)).
case(aggregate_all(max(N), age(N, _), _)).
case(aggregate_all(max(A-N), age(N, A), _)).
case(aggregate_all(min(A-N), age(N, A), _)).
case(aggregate_all(max(X), member(X, [1+1]), _)).
case(aggregate_all(max(X), member(X, [a]), _)).
case(aggregate_all(max(X), member(X, [1,a]), _)).
case(aggregate_all(max(A, N), age(N, A), _)).
case(aggregate_all(min(A, N), age(N, A), _)).
case(aggregate_all(max(_, _), fail, _)).
case(aggregate_all(r(count, sum(A), max(A), min(A, N), bag(N)), age(N, A), _)).
case(aggregate_all(count-sum(A), age(_, A), _)).
case(aggregate_all(r(count, sum(_)), fail, _)).
case(aggregate_all(r(count, max(_)), fail, _)).
case(aggregate_all(r(count, max(_,_)), fail, _)).
case(aggregate_all(r(max(A+1), max(A+1, N)), age(N, A), _)).
case(aggregate_all(_, true, _)).
case(aggregate_all(foo, true, _)).
case(aggregate_all(avg(_), true, _)).
case(aggregate_all(avg(x), true, _)).
case(aggregate_all(count, A, age(_, A), _)).
case(aggregate_all(sum(Q), R-P, sale(R, P, Q), _)).
case(aggregate_all(bag(N), A, age(N, A), _)).
case(aggregate_all(count, _, fail, _)).
case(aggregate(count, N^age(N, _), _)).
case(aggregate(count, N^A^age(N, A), _)).
case(aggregate(count, fail, _)).
case(aggregate(sum(Q), P^sale(_, P, Q), _)).
case(aggregate(bag(N), age(N, _), _)).
case(aggregate(set(P), Q^sale(_, P, Q), _)).
case(aggregate(max(A), N^age(N, A), _)).
case(aggregate(max(A, N), age(N, A), _)).
case(aggregate(min(A, N), age(N, A), _)).
case(aggregate(max(N), member(N, [a]), _)).
case(aggregate(r(count, max(Q)), P^sale(_, P, Q), _)).
case(aggregate(count, P, Q^sale(_, P, Q), _)).
case(aggregate(sum(Q), P, sale(_, P, Q), _)).
case(foreach(member(X, [1,2]), X > 0)).
case(foreach(member(X, [1,2]), X > 1)).
case(foreach(member(X, [1,2]), member(X, [_,_]))).
case(foreach(member(X, [1,2]), X = _)).
case(foreach(fail, fail)).
case(free_variables(Y^foo(X, Y, _), X, [], _)).
case(free_variables((foo(X), \+ bar(_), setof(Z, baz(Z, _), _), findall(W, q(W, _), _)), X, [], _)).

case(limit(2, age(_, _))).
case(limit(9, age(_, 25))).
case(limit(0, age(_, _))).
case(limit(-1, age(_, _))).
case(limit(inf, member(_, [a,b]))).
case(limit(infinite, member(_, [a,b]))).
case(limit(a, true)).
case(limit(_, true)).
case(offset(2, age(_, _))).
case(offset(0, member(_, [a]))).
case(offset(-1, true)).
case(limit(2, offset(1, between(1, inf, _)))).
case(call_nth(age(_, _), _)).
case(call_nth(age(_, _), 2)).
case(call_nth(age(_, _), 0)).
case(call_nth(age(_, _), -1)).
case(call_nth(age(_, _), a)).
case(distinct(sale(_, _, _))).
case(distinct(A, age(_, A))).
case(distinct(member(_, [f(_),f(_),g(X,X),g(_,_),1,1.0,1]))).
case(reduced(X, member(X, [a,b,a]), [size_limit(100)])).
case(order_by([asc(A)], age(_, A))).
case(order_by([desc(A)], age(_, A))).
case(order_by([desc(A), desc(N)], age(N, A))).
case(order_by([asc(A), desc(N)], age(N, A))).
case(order_by([up(A)], age(_, A))).
case(order_by([], age(_, _))).
case(order_by(foo, age(_, _))).
case(group_by(A, N, age(N, A), _)).
case(group_by(R, P, sale(R, P, _), _)).
