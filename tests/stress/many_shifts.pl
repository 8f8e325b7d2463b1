% A million shifts need no memory, and those from a deep recursion do not each copy all of it.
% Answer: 1000000-200000
% Memory: 150 MB

count(Goal, Before, After) :-
    reset(Goal, tick, Rest),
    (   Rest == 0 -> After = Before ; Next is Before + 1, count(Rest, Next, After) ).

loop(N) :- ( N =:= 0 -> true ; shift(tick), M is N - 1, loop(M) ).
deep(N) :- ( N =:= 0 -> true ; M is N - 1, deep(M), shift(tick), atom(done) ).

main :- count(( loop(1000000), true ), 0, Loop), count(deep(200000), 0, Deep), write(Loop-Deep), nl.
