% findall/3, bagof/3, setof/3 and the sorts.
% Answer: [505,505,[blue-505,green-505,red-505],0-item(1009,green)]

main :-
    (   between(1, 75, _), run(_), fail
    ;   run(Result), write(Result), nl
    ).

run([Distinct, Groups, Classes, Least]) :-
    findall(Key-item(N, Colour), item(N, Key, Colour), Pairs),
    keysort(Pairs, ByKey), msort(Pairs, [Least|_]),
    findall(Key, member(Key-_, ByKey), Keys), sort(Keys, Unique), length(Unique, Distinct),
    findall(Key-Ns, bagof(N, Colour^item(N, Key, Colour), Ns), Bags), length(Bags, Groups),
    setof(Colour-Size, Set^(setof(Key, N^item(N, Key, Colour), Set), length(Set, Size)), Classes).

item(N, Key, Colour) :- between(1, 4000, N), Key is N * N mod 1009, Shade is N mod 3, colour(Shade, Colour).

colour(0, red).
colour(1, green).
colour(2, blue).
