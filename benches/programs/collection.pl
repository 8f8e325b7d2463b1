% A run dominated by garbage collection: a large tree stays live while updates to another make garbage.
% Answer: 95152-4099

main :-
    fill(100000, 1, 1000003, nil, Old),
    fill(250000, 1, 4099, nil, New),
    size(Old, 0, A), size(New, 0, B), write(A-B), nl.

fill(0, _, _, Tree, Tree) :- !.
fill(N, Seed, Range, Tree0, Tree) :-
    Next is Seed * 48271 mod 2147483647, Key is Next mod Range,
    put(Tree0, Key, [N, Seed], Tree1), M is N - 1,
    fill(M, Next, Range, Tree1, Tree).

put(nil, Key, Value, node(nil, Key, Value, nil)).
put(node(Left, K, V, Right), Key, Value, Tree) :-
    (   Key < K -> Tree = node(New, K, V, Right), put(Left, Key, Value, New)
    ;   Key > K -> Tree = node(Left, K, V, New), put(Right, Key, Value, New)
    ;   Tree = node(Left, K, Value, Right)
    ).

size(nil, N, N).
size(node(Left, _, _, Right), N0, N) :- size(Left, N0, N1), N2 is N1 + 1, size(Right, N2, N).
