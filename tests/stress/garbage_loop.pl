% 30M deterministic iterations, each leaving garbage, with no backtracking to reclaim it.
% Answer: state(1,[1,1])
% Memory: 64 MB

step(N, _, state(N, [N,N])).
loop(0, S, S) :- !.
loop(N, S, R) :- step(N, S, T), M is N-1, loop(M, T, R).
main :- loop(30000000, none, S), write(S), nl.
