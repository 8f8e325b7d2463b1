% library(rbtrees).
:- use_module(library(rbtrees)).

main :-
    list_to_rbtree([b-2, a-1, d-4, c-3], T),
    rb_new(Empty),
    show(empty, x, rb_empty(Empty)),
    show(not_empty, x, rb_empty(T)),
    show(is_rbtree, X, ( member(X-Term, [table-T, atom-foo, variable-_]), is_rbtree(Term) )),
    show(lookup, K-V, ( member(K, [a, d, z]), rb_lookup(K, V, T) )),
    show(in, K-V, rb_in(K, V, T)),
    show(min, K-V, ( member(Tree, [T, Empty]), rb_min(Tree, K, V) )),
    show(max, K-V, rb_max(T, K, V)),
    show(next, K-N-V, ( member(K, [a, aa, b, c, d]), rb_next(T, K, N, V) )),
    show(previous, K-N-V, ( member(K, [a, b, bb, c, d]), rb_previous(T, K, N, V) )),
    show(keys, L, rb_keys(T, L)),
    show(size, N, rb_size(T, N)),
    show(fold, L, rb_fold(push, T, [], L)),
    show(all, Test, ( member(Test, [integer, ==(1)]), rb_map(T, Test) )),
    changed(insert, K, New, ( member(K, [a, e]), rb_insert(T, K, 0, New) )),
    changed(insert_new, K, New, ( member(K, [a, e]), rb_insert_new(T, K, 0, New) )),
    changed(update, K, New, ( member(K, [a, e]), rb_update(T, K, 0, New) )),
    changed(update, Old, New, rb_update(T, c, Old, 0, New)),
    changed(apply, K, New, ( member(K, [b, e]), rb_apply(T, K, succ, New) )),
    changed(delete, K, New, ( member(K, [b, e]), rb_delete(T, K, New) )),
    changed(delete, V, New, rb_delete(T, c, V, New)),
    changed(del_min, K-V, New, rb_del_min(T, K, V, New)),
    changed(del_max, K-V, New, rb_del_max(T, K, V, New)),
    changed(map, x, New, rb_map(T, succ, New)),
    changed(partial_map, L, New, ( member(L, [[a, c], [a, z]]), rb_partial_map(T, L, succ, New) )),
    changed(clone, x, New, rb_clone(T, New, [a-w, b-x, c-y, d-z])),
    changed(ordered, x, New, ord_list_to_rbtree([1-a, 2-b], New)),
    show(unbalanced, N,
         ( between(0, 40, N), findall(K-x, between(1, N, K), L), list_to_rbtree(L, Tree), \+ is_rbtree(Tree) )),
    numlist(1, 3000, Steps),
    foldl(toggle, Steps, Empty-[]-1, Last-Keys-_),
    show(stays_balanced, N, ( rb_keys(Last, Keys), rb_size(Last, N) )).

push(Pair, Pairs, [Pair|Pairs]).

% Adds a random key, or deletes it if it is there, and does the same to an ordered set.
toggle(_, Tree-Set-Seed, NewTree-NewSet-NewSeed) :-
    NewSeed is Seed * 48271 mod 2147483647,
    Key is NewSeed mod 101,
    (   rb_delete(Tree, Key, NewTree)
    ->  ord_selectchk(Key, Set, NewSet)
    ;   rb_insert_new(Tree, Key, x, NewTree),
        ord_add_element(Set, Key, NewSet)
    ),
    is_rbtree(NewTree).

show(Name, Template, Goal) :-
    findall(Template, Goal, Answers),
    format("~w: ~q~n", [Name, Answers]).

changed(Name, Template, Tree, Goal) :-
    show(Name, Template-Pairs, ( Goal, rb_visit(Tree, Pairs) )).
