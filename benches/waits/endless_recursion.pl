% How long left recursion runs before it is reported, at the default memory limit.
% Answer: caught

main :- catch(ancestor(ann, _), error(resource_error(_), _), (write(caught), nl)).

ancestor(X, Y) :- ancestor(X, Z), parent(Z, Y).
ancestor(X, Y) :- parent(X, Y).

parent(ann, bob).
