% assert and retract: a sieve, a counter, a memo table and a queue.
% Answer: [2262,30000,237-3711,8191]

:- dynamic(candidate/1).
:- dynamic(counter/1).
:- dynamic(known/2).
:- dynamic(job/2).

main :-
    (   between(1, 5, _), run(_), fail
    ;   run(Result), write(Result), nl
    ).

run([Primes, Count, Longest, Jobs]) :- sieve(20000, Primes), count(30000, Count), collatz(5000, Longest), queue(Jobs).

sieve(Max, Primes) :-
    (   between(2, Max, N), assertz(candidate(N)), fail
    ;   between(2, Max, N), candidate(N), Last is Max // N, between(N, Last, K), M is N * K,
        retract(candidate(M)), fail
    ;   findall(P, retract(candidate(P)), Ps), length(Ps, Primes)
    ).

count(Times, Count) :-
    assertz(counter(0)),
    (   between(1, Times, _), tick, fail
    ;   retract(counter(Count))
    ).

tick :- retract(counter(N)), !, M is N + 1, assertz(counter(M)).

collatz(Max, Longest) :-
    findall(Steps-N, (between(1, Max, N), steps(N, Steps)), Pairs),
    sort(Pairs, Sorted), last(Sorted, Longest),
    retractall(known(_, _)).

steps(1, 0) :- !.
steps(N, Steps) :- known(N, Steps), !.
steps(N, Steps) :-
    ( N mod 2 =:= 0 -> M is N // 2 ; M is 3 * N + 1 ),
    steps(M, Before), Steps is Before + 1,
    asserta(known(N, Steps)).

queue(Done) :- assertz(job(0, [])), work(0, Done).

work(N, Done) :-
    retract(job(Depth, Path)), !,
    (   Depth < 12
    ->  Next is Depth + 1, assertz(job(Next, [left|Path])), assertz(job(Next, [right|Path]))
    ;   true
    ),
    M is N + 1, work(M, Done).
work(Done, Done).
