% Lists of Key-Value pairs.

:- module(pairs,
          [ pairs_keys_values/3, pairs_keys/2, pairs_values/2, group_pairs_by_key/2, transpose_pairs/2,
            map_list_to_pairs/3
          ]).

:- meta_predicate map_list_to_pairs(2, +, -).

%!  pairs_keys_values(?Pairs, ?Keys, ?Values) is det.
%   Pairs joins each key to the value at the same place. One of the three must be a list.

pairs_keys_values([], [], []).
pairs_keys_values([Key-Value|Pairs], [Key|Keys], [Value|Values]) :-
    pairs_keys_values(Pairs, Keys, Values).

%!  pairs_keys(?Pairs, ?Keys) is det.
%   Keys are the keys of Pairs.

pairs_keys([], []).
pairs_keys([Key-_|Pairs], [Key|Keys]) :-
    pairs_keys(Pairs, Keys).

%!  pairs_values(?Pairs, ?Values) is det.
%   Values are the values of Pairs.

pairs_values([], []).
pairs_values([_-Value|Pairs], [Value|Values]) :-
    pairs_values(Pairs, Values).

%!  group_pairs_by_key(+Pairs, -Groups) is det.
%   Groups has a Key-Values pair for each run of pairs with the same key. Sort Pairs first with keysort/2.

group_pairs_by_key([], []).
group_pairs_by_key([Key-Value|Pairs], [Key-[Value|Values]|Groups]) :-
    same_key(Pairs, Key, Values, Rest),
    group_pairs_by_key(Rest, Groups).

same_key(Pairs, Key, Values, Rest) :-
    (   Pairs = [Next-Value|Later],
        Next == Key
    ->  Values = [Value|More],
        same_key(Later, Key, More, Rest)
    ;   Values = [],
        Rest = Pairs
    ).

%!  transpose_pairs(+Pairs, -Transposed) is det.
%   Transposed has Value-Key for each Key-Value, sorted by value.

transpose_pairs(Pairs, Transposed) :-
    pairs_keys_values(Pairs, Keys, Values),
    pairs_keys_values(Swapped, Values, Keys),
    keysort(Swapped, Transposed).

%!  map_list_to_pairs(:KeyOf, +List, -Pairs) is nondet.
%   Pairs has Key-Element for each element, where call(KeyOf, Element, Key).

map_list_to_pairs(KeyOf, List, Pairs) :-
    maplist(KeyOf, List, Keys),
    pairs_keys_values(Pairs, Keys, List).
