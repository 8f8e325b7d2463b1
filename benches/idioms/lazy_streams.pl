% A pipeline of three stages that freeze/2 suspends.
% Answer: 1000

main :- forall(between(2, 60, _), once(run(_))), run(Answer), print(Answer), nl.

run(Largest) :- doubled(Numbers, Doubles), largest(Doubles, 0, Largest), count(1, 6000, Numbers).

count(N, Last, Stream) :- N > Last, !, Stream = [].
count(N, Last, Stream) :- Stream = [N|Rest], M is N + 1, count(M, Last, Rest).

doubled(In, Out) :- freeze(In, double(In, Out)).

double([], []).
double([N|In], Stream) :- M is 2 * N mod 1001, Stream = [M|Out], doubled(In, Out).

largest(In, Best, Largest) :- freeze(In, compare_next(In, Best, Largest)).

compare_next([], Largest, Largest).
compare_next([N|In], Best, Largest) :- Better is max(N, Best), largest(In, Better, Largest).
