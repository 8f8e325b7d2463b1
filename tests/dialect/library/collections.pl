% library(pairs), library(ordsets), library(assoc), library(heaps) and predsort/3.
:- include('../cases').

by_length(Order, A, B) :- length(A, M), length(B, N), compare(Order, M, N).
keeping(Order, A, B) :- ( A @=< B -> Order = (<) ; Order = (>) ).
noisy(Order, A, B) :- write(A-B), write(' '), compare(Order, A, B).
double(X, Y) :- Y is 2 * X.

abc(Assoc) :- list_to_assoc([b-2,a-1,c-3], Assoc).
put(Key, Before, After) :- put_assoc(Key, Before, Key, After).
del(Key, Before, After) :- del_assoc(Key, Before, _, After).
grown(Keys, Assoc) :- foldl(put, Keys, t, Assoc).
shrunk(Keys, Gone, Assoc) :- grown(Keys, Full), foldl(del, Gone, Full, Assoc).
counted(N, Assoc) :- findall(K-K, between(1, N, K), Pairs), list_to_assoc(Pairs, Assoc).

heap(Heap) :- list_to_heap([3-c,1-a,2-b,1-z], Heap).
push(Priority-Key, Before, After) :- add_to_heap(Before, Priority, Key, After).
drain(Heap, Keys) :- ( get_from_heap(Heap, _, Key, Rest) -> Keys = [Key|More], drain(Rest, More) ; Keys = [] ).
% Searches break ties by the heap's order, so that order must be SWI-Prolog's.
ties(N, Keys) :-
    findall(P-I, (between(1, N, I), P is I * 7 mod 3), Pairs),
    empty_heap(Empty),
    foldl(push, Pairs, Empty, Heap),
    drain(Heap, Keys).
ties_from_list(N, Keys) :-
    findall(P-I, (between(1, N, I), P is I * I mod 4), Pairs),
    list_to_heap(Pairs, Heap),
    drain(Heap, Keys).

case(pairs_keys_values([a-1,b-2], _, _)).
case(pairs_keys_values(_, [a,b], _)).
case(pairs_keys_values(_, _, [1,2])).
case(pairs_keys_values([a], _, _)).
case(pairs_keys([a-1,b-2], _)).
case(pairs_values([a-1,b-2], _)).
case(group_pairs_by_key([a-1,a-2,b-3,a-4], _)).
case(transpose_pairs([a-2,b-1,c-1], _)).
case(map_list_to_pairs(atom_length, [abc,d], _)).

case(predsort(by_length, [[a,b],[c],[d,e],[]], _)).
case(predsort(keeping, [b,a,b,c,a], _)).
case(predsort(noisy, [5,3,8,1,9,2,7], _)).
case(predsort(compare, [], _)).
case(predsort([_,_,_]>>fail, [a,b], _)).
case(predsort([odd,_,_]>>true, [a,b], _)).

case(is_ordset([a,b])).
case(is_ordset([b,a])).
case(is_ordset([a,a])).
case(is_ordset(_)).
case(list_to_ord_set([c,a,c], _)).
case(ord_empty(_)).
case(ord_memberchk(c, [a,b,c,d,e,f])).
case(ord_memberchk(_, [a])).
case(ord_memberchk(1.0, [1])).
case(ord_add_element([a,c], b, _)).
case(ord_add_element([a,c], c, _)).
case(ord_add_element([], c, _)).
case(ord_del_element([a,b,c], b, _)).
case(ord_del_element([a,c], b, _)).
case(ord_selectchk(b, [a,b,c], _)).
case(ord_selectchk(z, [a,b,c], _)).
case(ord_selectchk(b, _, [a,c])).
case(ord_intersect([a,c], [b,c])).
case(ord_intersect([a,c], [b,d])).
case(ord_disjoint([a,c], [b,d])).
case(ord_disjoint([a,c], [c])).
case(ord_intersect([a,b,c], [b,c,d], _)).
case(ord_intersection([a,b,c], [b,c,d], _)).
case(ord_intersection([a,b,c], [b,c,d], _, _)).
case(ord_intersection([[a,b,c],[b,c],[c,d]], _)).
case(ord_intersection([], _)).
case(ord_seteq([a], [a])).
case(ord_subset([a,c], [a,b,c])).
case(ord_subset([a,d], [a,b,c])).
case(ord_subset([], [])).
case(ord_subtract([a,b,c,e], [b,d], _)).
case(ord_symdiff([a,b,c], [b,d], _)).
case(ord_union([a,c], [b,c,d], _)).
case(ord_union([a,c], [b,c,d], _, _)).
case(ord_union([[c],[a,d],[b,c]], _)).
case(ord_union([], _)).

case(empty_assoc(_)).
case(abc(_)).
case(counted(2, _)).
case(counted(4, _)).
case(counted(5, _)).
case(counted(6, _)).
case(counted(8, _)).
case(list_to_assoc([a-1,a-2], _)).
case(list_to_assoc([a], _)).
case(list_to_assoc(foo, _)).
case(list_to_assoc(_, _)).
case(ord_list_to_assoc([a-1,b-2], _)).
case(ord_list_to_assoc([b-1,a-2], _)).
case(grown([1,2], _)).
case(grown([2,1], _)).
case(grown([1,2,3,4,5,6], _)).
case(grown([5,1,3,9,7,8,2,5], _)).
case(shrunk([1,2,3,4,5,6,7], [4], _)).
case(shrunk([1,2,3,4,5,6], [4], _)).
case(shrunk([1,2,3,4], [2], _)).
case(shrunk([5,1,3,9,7,8,2,4,6], [1,2,7], _)).
case(shrunk([1], [2], _)).
case((abc(A), get_assoc(b, A, _))).
case((abc(A), get_assoc(z, A, _))).
case((abc(A), get_assoc(_, A, _))).
case(get_assoc(a, foo, _)).
case(get_assoc(a, _, _)).
case((abc(A), get_assoc(c, A, _, _, new))).
case((abc(A), put_assoc(a, A, new, _))).
case((abc(A), assoc_to_list(A, _), assoc_to_keys(A, _), assoc_to_values(A, _))).
case((abc(A), findall(K-V, gen_assoc(K, A, V), _))).
case((abc(A), gen_assoc(b, A, _))).
case((abc(A), max_assoc(A, _, _), min_assoc(A, _, _))).
case(max_assoc(t, _, _)).
case((abc(A), del_min_assoc(A, _, _, _))).
case((abc(A), del_max_assoc(A, _, _, _))).
case((abc(A), map_assoc(integer, A))).
case((abc(A), map_assoc(double, A, _))).
case((abc(A), is_assoc(A))).
case(is_assoc(t)).
case(is_assoc(_)).
case(is_assoc(t(a,1,<,t(b,1,<,t,t),t))).

case(empty_heap(_)).
case(singleton_heap(_, 1, a)).
case(foldl(push, [2-b,1-a], heap(nil,0), _)).
case(foldl(push, [1-a,2-b,1-c,3-d,1-e], heap(nil,0), _)).
case(heap(_)).
case((heap(H), get_from_heap(H, _, _, _))).
case((heap(H), heap_size(H, _), heap_to_list(H, _))).
case((heap(H), min_of_heap(H, _, _))).
case((heap(H), min_of_heap(H, _, _, _, _))).
case((heap(H), delete_from_heap(H, _, b, _))).
case((heap(H), delete_from_heap(H, _, q, _))).
case((heap(H), singleton_heap(S, 1, s), merge_heaps(H, S, _))).
case((heap(H), is_heap(H))).
case(is_heap(foo)).
case((empty_heap(H), get_from_heap(H, _, _, _))).
case(ties(30, _)).
case(ties_from_list(23, _)).
