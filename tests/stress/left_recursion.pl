% Infinite left recursion is caught as a resource error, twice, and the engine carries on.
% Answer: [caught,caught,bob]
% Memory: 1500 MB

parent(ann, bob).
anc(X, Y) :- anc(X, Z), parent(Z, Y).
anc(X, Y) :- parent(X, Y).
guarded(G, R) :- catch((G, R = finished), error(resource_error(_), _), R = caught).
main :- guarded(anc(ann, _), A), guarded(anc(_, bob), B), parent(ann, C), write([A,B,C]), nl.
