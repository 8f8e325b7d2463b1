% The keys of erased records, abolished predicates and the names of unknown ones are all freed.
% Answer: kept
% Memory: 45 MB
uses_later(X) :- not_yet(X).

main :-
    catch(uses_later(_), error(existence_error(_, _), _), true),
    forall(fresh(key, Key), ( recordz(Key, x, Ref), erase(Ref) )),
    forall(fresh(gone, Name), ( assertz(Name), call(Name), abolish(Name/0) )),
    forall(fresh(unknown, Name), catch(Name, error(existence_error(_, Name/0), _), true)),
    assertz(not_yet(kept)),
    uses_later(Answer),
    print(Answer), nl.

fresh(Prefix, Name) :- between(1, 200000, N), atom_concat(Prefix, N, Name).
