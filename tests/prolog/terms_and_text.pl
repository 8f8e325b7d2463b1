% Terms, text and flags, where SWI-Prolog cannot be the judge: what it lacks, and what is meant to differ.

:- begin_tests(terms_and_text).

test(the_empty_list_is_an_atom, [Length, Chars, Joined] == [2, ['[', ']'], 'a[]']) :-
    atom([]), callable([]),
    atom_length([], Length), atom_chars([], Chars), atom_concat(a, [], Joined).

test(the_empty_list_is_empty_text_where_lists_are_text, [Length, String] == [0, ""]) :-
    string_length([], Length), text_to_string([], String).

test(the_list_constructor_is_a_dot, [Name, Built, Skeleton] =@= ['.', [a], [_|_]]) :-
    functor([a], Name, 2), Built =.. ['.', a, []], functor(Skeleton, '.', 2).

test(lists_sort_by_the_name_of_their_constructor, Sorted == ['A', [], a, a-b, [a], a=b]) :-
    msort([a=b, [a], a, a-b, [], 'A'], Sorted).

test(later_functions_are_known, Values == [3.0, 3.0, 8, 1, 9223372036854775807]) :-
    maplist([E, V]>>(V is E), [log2(8), log(2, 8), succ(7), trunc(1.9), max_integer], Values).

test(text_concat_keeps_the_kind_of_its_inputs, Results == [ab, "ab", [a, b], [0'a, 0'b], "a"]) :-
    text_concat(a, b, A), text_concat(a, "b", B), text_concat([a], b, C), text_concat(a, [0'b], D),
    text_concat(E, b, "ab"),
    Results = [A, B, C, D, E].

test(a_seed_makes_random_numbers_repeatable, First == Second) :-
    Draw = findall(R, ( member(E, [random(1000), random(10 ^ 30), random_float]), R is E )),
    set_random(seed(7)), call(Draw, First),
    set_random(seed(7)), call(Draw, Second).

test(random_numbers_cover_their_range, Seen == [0, 1, 2]) :-
    set_random(seed(1)),
    setof(R, N^( between(1, 100, N), R is random(3) ), Seen).

test(big_random_numbers_stay_in_range, fail) :-
    between(1, 100, _),
    R is random(2 ^ 64 + 1),
    \+ between(0, 18446744073709551616, R).

test(identical_terms_hash_alike_however_they_are_shared, A-C == B-D) :-
    Part = g("text", 1.5, [x]),
    term_hash(f(Part, Part), A), term_hash(f(g("text", 1.5, [x]), g("text", 1.5, [x])), B),
    Once = [a|Once], Twice = [a, a|Twice],
    term_hash(Once, C), term_hash(Twice, D).

test(hashes_are_the_same_in_every_release_and_on_every_platform, [forall(member(Term-Expected, [
    ''-16368424, a-16713268, abc-5274818, abcde-11773186, abcdefgh-8903365, abcdefghijklmnop-4893085,
    abcdefghijklmnopq-4703343, 'The quick brown fox jumps over the lazy dog'-11504946, (-7)-15807603, 2.5-5118981,
    18446744073709551617-3931262, "text"-2348967, f(g(1), [b])-2042109, f(X, _, X)-4128382
])), true(Hash == Expected)]) :-
    variant_hash(Term, Hash).

test(different_terms_hash_apart, Count == 6) :-
    setof(Hash, Term^( member(Term, [f(X, X), f(X, _), f(a, b), f(b, a), 1, 1.0]), variant_hash(Term, Hash) ), Hashes),
    length(Hashes, Count).

test(cyclic_terms_can_be_sorted, Count == 40) :-
    findall(T, ( between(1, 40, N), A is N mod 3, B is N mod 7, T = f(U, A), U = f(f(T, U), B) ), Terms),
    msort(Terms, Sorted),
    length(Sorted, Count).

test(sorting_agrees_with_comparison, [forall(member(Wrap, [K^K, K^(K-x)])), Wrong == []]) :-
    Keys = [ _, _, 0, 0.0, -0.0, -1, 1.5NaN, 1.0Inf, -1.0Inf, 1.0e30, 9007199254740993, 9007199254740992,
             9007199254740992.0, 1000000000000000000000000000000, -1000000000000000000000000000000, "", "longer text 2",
             "longer text 1", '', '\0\', z, é, long_name_2, long_name_1, f(), b(1), a(2), a(1), a(1, 1), [1]
           ],
    maplist([Key, Term]>>copy_term(Wrap, Key^Term), Keys, Terms),
    msort(Terms, Rising),
    sort(0, @>, Terms, Falling),
    reverse(Falling, Reversed),
    Reversed == Rising,
    findall(A-B, ( nextto(A, B, Rising), A @>= B ), Wrong).

test(old_arithmetic_predicates_work, [Whole, Least, Before] == [-2, 0, 4]) :-
    truncate(-2.7, Whole), succ_or_zero(0, Least), succ_or_zero(5, Before).

test(sorting_is_stable_for_every_kind_of_key, [forall(member(Wrap, [K^K, K^k(K)])), Sorted == Expected]) :-
    findall(Key-N, ( between(1, 100, N), R is N * 7 mod 5, copy_term(Wrap, R^Key) ), Pairs),
    findall(Key-N, ( between(0, 4, R), copy_term(Wrap, R^Key), member(Key-N, Pairs) ), Expected),
    keysort(Pairs, Sorted).

test(positions_count_characters_in_any_script,
     [forall(member(Text, ["plain text, long enough", "naïve ☃ 中文 𝄞 text"]))]) :-
    string_chars(Text, Chars),
    findall(C, sub_atom(Text, _, 1, _, C), Chars),
    forall(nth0(I, Chars, C), sub_atom(Text, I, 1, _, C)),
    forall(sub_string(Text, B, L, A, S), ( string_length(S, L), sub_string(Text, Found, _, A, S), Found == B )).

test(a_term_too_big_for_memory_is_refused,
     [ forall(member(Goal, [length(_, 100000000000), functor(_, f, 100000000000), length(_, 10000000000000000000000)])),
       error(resource_error(_))
     ]) :-
    call(Goal).

test(a_flag_that_is_not_supported_says_so, error(permission_error(modify, flag, prefer_rationals))) :-
    set_prolog_flag(prefer_rationals, false),
    set_prolog_flag(prefer_rationals, true).

test(a_program_cannot_lift_the_memory_limit, After == Before) :-
    current_prolog_flag(stack_limit, Before),
    Larger is 4 * Before,
    set_prolog_flag(stack_limit, Larger),
    current_prolog_flag(stack_limit, After).

test(flags_and_counters_keep_their_atoms, Texts == ["only in a flag", "only in a counter"]) :-
    \+ \+ ( atom_string(A, "only in a flag"), create_prolog_flag(test_atom, f(A), []) ),
    \+ \+ ( atom_string(B, "only in a counter"), flag(test_atom, _, B) ),
    garbage_collect_atoms,
    forall(between(1, 50, N), atom_concat(filler, N, _)),
    current_prolog_flag(test_atom, f(X)), flag(test_atom, Y, Y),
    maplist(atom_string, [X, Y], Texts).

test(every_listed_flag_can_be_read_by_name) :-
    findall(Flag-Value, current_prolog_flag(Flag, Value), Flags),
    memberchk(bounded-false, Flags),
    forall(member(Flag-Value, Flags), current_prolog_flag(Flag, Value)).

:- end_tests(terms_and_text).
