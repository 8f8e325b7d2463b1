% Integers change representation at 61 and 64 bits, and no program may be able to tell.

:- begin_tests(integer_boundaries).

:- dynamic stored/1.

edge(N) :-
    member(Bits, [0, 31, 59, 60, 62, 63, 64]),
    member(Sign, [1, -1]),
    member(Step, [-1, 0, 1]),
    N is Sign * 2 ^ Bits + Step.

% Compiled arithmetic, with the same operation done on integers that are far too big to be near an edge.
operation(A, B, R, (A + Far + B) - Far) :- far(Far), R is A + B.
operation(A, B, R, (A + Far - B) - Far) :- far(Far), R is A - B.
operation(A, B, R, (A * Far * B) // Far) :- far(Far), R is A * B.
operation(A, B, R, (A * Far) // (B * Far)) :- B =\= 0, far(Far), R is A // B.
operation(A, B, R, (A * Far) div (B * Far)) :- B =\= 0, far(Far), R is A div B.
operation(A, B, R, ((A * Far) mod (B * Far)) // Far) :- B =\= 0, far(Far), R is A mod B.
operation(A, B, R, ((A * Far) rem (B * Far)) // Far) :- B =\= 0, far(Far), R is A rem B.
operation(A, B, R, min(A * Far, B * Far) // Far) :- far(Far), R is min(A, B).
operation(A, B, R, max(A * Far, B * Far) // Far) :- far(Far), R is max(A, B).
operation(A, B, R, ((A * Far) /\ (B * Far)) // Far) :- far(Far), R is A /\ B.
operation(A, B, R, ((A * Far) \/ (B * Far)) // Far) :- far(Far), R is A \/ B.
operation(A, B, R, ((A * Far) xor (B * Far)) // Far) :- far(Far), R is A xor B.

operation(A, R, -(A * Far) // Far) :- far(Far), R is -A.
operation(A, R, abs(A * Far) // Far) :- far(Far), R is abs(A).
operation(A, R, (A + Far + 1) - Far) :- far(Far), R is A + 1.
operation(A, R, (A + Far - 1) - Far) :- far(Far), R is A - 1.
operation(A, R, (A * Far * 3) // Far) :- far(Far), R is A * 3.
operation(A, R, (A * Far * 16) // Far) :- far(Far), R is A << 4.
operation(A, R, (A * Far) div (Far * 2)) :- far(Far), R is A >> 1.
operation(A, R, -(A * Far) // Far) :- far(Far), R is A // -1.
operation(A, R, -(A * Far) // Far) :- far(Far), R is A / -1.
operation(A, R, (Far - A - 1) - Far) :- far(Far), R is \ A.
operation(A, R, (A * Far * A) // Far) :- far(Far), R is A ^ 2.

far(0x100000000000000000000000000000000000000).

order(A, B, Order) :- ( A < B -> Order = (<) ; A =:= B -> Order = (=) ; A > B -> Order = (>) ).

slot(3, small).
slot(1152921504606846975, last_small).
slot(1152921504606846976, first_big).
slot(18446744073709551616, wide).

factorial(0, 1) :- !.
factorial(N, F) :- M is N - 1, factorial(M, G), F is N * G.

test(binary_operations_are_exact_across_the_edges, Wrong == []) :-
    findall(Slow, ( edge(A), edge(B), operation(A, B, R, Slow), \+ R is Slow ), Wrong).

test(unary_operations_are_exact_across_the_edges, Wrong == []) :-
    findall(Slow, ( edge(A), operation(A, R, Slow), \+ R is Slow ), Wrong).

test(comparison_agrees_with_the_standard_order, Wrong == []) :-
    findall(A-B, ( edge(A), edge(B), order(A, B, Order), \+ compare(Order, A, B) ), Wrong).

test(an_integer_is_the_same_after_text_or_storage, [forall(edge(N)), Copies == [N, N, N]]) :-
    number_codes(N, Codes), number_codes(Read, Codes),
    assertz(stored(N)), far(Far), Key is N + Far - Far, once(retract(stored(Key))),
    findall(N, true, [Found]),
    Copies = [Read, Key, Found].

test(a_result_that_shrinks_selects_its_clause, Names == [small, last_small, first_big, wide]) :-
    Big is 7 ^ 40,
    findall(Name, ( member(E, [3, 2 ^ 60 - 1, 2 ^ 60, 2 ^ 64]), N is Big + E - Big, slot(N, Name) ), Names).

test(zero_from_big_integers_is_zero, Zeros == [0, 0, 0, 0]) :-
    Big is 7 ^ 40,
    A is Big - Big, B is Big mod Big, C is sign(Big - Big), D is Big * 0,
    Zeros = [A, B, C, D].

test(products_never_overflow, F == 25852016738884976640000) :-
    factorial(23, F).

test(succ_and_plus_cross_the_edges, [forall(( edge(N), N >= 0 )), [Up, Down, Sum, Rest] == [M, N, M, N]]) :-
    M is N + 1,
    succ(N, Up), succ(Down, M), plus(N, 1, Sum), plus(Rest, 1, M).

test(between_crosses_the_edges, [forall(edge(N)), Steps == [0, 1, 2]]) :-
    High is N + 2,
    findall(Step, ( between(N, High, I), Step is I - N ), Steps).

test(big_integers_compare_with_floats, [Least, Most] == [2.5, 2.5]) :-
    Least is min(9 ^ 30, 2.5),
    Most is max(-(9 ^ 30), 2.5).

test(floats_round_to_big_integers, [A, B] == [9223372036854775808, -100000000000000000000]) :-
    A is truncate(9223372036854775808.0),
    B is floor(-1.0e20).

test(a_huge_result_is_refused_before_it_is_computed,
     [ forall(member(E, [2 ^ 10 ^ 12, 3 ** 50000000, 1 << 2 ^ 26, 1 >> -(2 ^ 70), (1 << 40000000) * (1 << 40000000)])),
       error(resource_error(_))
     ]) :-
    _ is E.

test(a_huge_exponent_is_fine_for_a_unit, [A, B, C] == [1, -1, 0]) :-
    A is 1 ^ 2 ^ 70, B is -1 ^ (2 ^ 70 + 1), C is 0 ^ 2 ^ 70.

big(N) :-
    member(Size, [0, 1, 2 ^ 63, 2 ^ 64 - 1, 2 ^ 64, 2 ^ 128 - 1, 2 ^ 128, 2 ^ 192 - 1, 3 ^ 200, 2 ^ 127 - 1, 2 ^ 63 - 1]),
    member(Sign, [1, -1]),
    N is Sign * Size.

test(compiled_big_results_are_those_of_the_evaluator, [forall((big(A), big(B))), Found == Wanted]) :-
    Divisor is B \/ 1,
    Sum is A + B, Product is A * B, Rest is A mod Divisor, Bits is A /\ B,
    Found = [Sum, Product, Rest, Bits],
    maplist(is, Wanted, [A + B, A * B, A mod Divisor, A /\ B]).

:- end_tests(integer_boundaries).
