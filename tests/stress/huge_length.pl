% length(L, 10^11): refuse it with a resource error before allocating.
% Answer: caught
% Memory: 64 MB

guarded(G, R) :- catch((G, R = finished), error(resource_error(_), _), R = caught).
main :- N is 10^11, guarded(length(_, N), R), write(R), nl.
