% findall/3 over a generator that never ends: the answer store must count against the limit.
% Answer: caught
% Memory: 1500 MB

guarded(G, R) :- catch((G, R = finished), error(resource_error(_), _), R = caught).
main :- guarded(findall(s(a,b,c,d,e,f,g,h), repeat, _), R), write(R), nl.
