% Code that is made while a program runs, or that looks inside arguments, gives the answers that the clauses do.

:- dynamic entry/2, step/2.

digit(1).
digit(2).
digit(3).

word([the|Rest], Rest, determiner).
word([dog|Rest], Rest, noun).
word([Any|Rest], Rest, name(Any)).
word([barks|Rest], Rest, verb).
word([dog|Rest], Rest, verb).
word([7|Rest], Rest, number).
word([f(x)|Rest], Rest, term).
word([2.5|Rest], Rest, float).
word([], [], end).

label(one, "one", a, a, a, a, 1, at(a, a, a, 1)).
label(half, 0.5, a, a, a, a, 2, at(a, a, a, 2)).
label(huge, 1000000000000000000000, a, a, a, a, 3, at(a, a, a, 3)).
label(two, "two", a, a, a, a, 4, at(a, a, a, 4)).
label(zero, 0.0, a, a, a, a, 5, at(a, a, a, 5)).
label(below, -0.0, a, a, a, a, 6, at(a, a, a, 6)).

% Calls that are enough to have a dynamic predicate compiled.
warm(Goal) :- forall(( between(1, 2000, _), call(Goal) ), true).

fill :-
    retractall(entry(_, _)),
    forall(digit(N), assertz(entry(N, old))),
    warm(entry(_, _)).

inferences(Goal, Count) :-
    call_time(Goal, Usage),
    memberchk(inferences(Count), Usage).

:- begin_tests(compiling_late).

test(a_switch_on_a_part_keeps_the_order_of_clauses,
     [ forall(member(Word-Expected, [ dog-[noun, name(dog), verb], cat-[name(cat)], 7-[name(7), number],
                                      f(x)-[name(f(x)), term], f(y)-[name(f(y))], 2.5-[name(2.5), float]
                                    ])),
       Kinds == Expected
     ]) :-
    findall(Kind, word([Word], _, Kind), Kinds).

test(an_unbound_part_matches_every_clause, Count == 8) :-
    aggregate_all(count, word([_], _, _), Count).

test(a_switch_on_a_part_wakes_goals, Kinds == [noun, name(dog), verb]) :-
    freeze(Word, Word == dog),
    findall(Kind, ( word([Word], _, Kind), Word = dog ), Kinds).

test(any_kind_of_key_finds_its_clause,
     [ forall(member(Key-Expected, ["one"-[one], 0.5-[half], 1000000000000000000000-[huge], 0.0-[zero], "none"-[]])),
       Names == Expected
     ]) :-
    findall(Name, label(Name, Key, _, _, _, _, _, _), Names).

test(a_string_a_late_argument_and_a_late_part_leave_no_choice_point,
     [ forall(member(Goal, [ label(_, "one", _, _, _, _, _, _), label(_, _, _, _, _, _, 1, _),
                             label(_, _, _, _, _, _, _, at(_, _, _, 1))
                           ])),
       Seen == [yes]
     ]) :-
    findall(Exited, call_cleanup(Goal, Exited = yes), Seen).

test(a_running_call_does_not_see_a_new_clause, [setup(fill), Seen-After == [1, 2, 3]-6]) :-
    findall(N, ( entry(N, _), assertz(user:entry(N, new)) ), Seen),
    aggregate_all(count, entry(_, _), After).

test(a_running_call_still_sees_an_erased_clause, [setup(fill), Seen == [1, 2, 3]]) :-
    findall(N, ( entry(N, _), retractall(user:entry(_, _)), garbage_collect ), Seen),
    \+ entry(_, _).

test(the_next_call_sees_each_change, [setup(fill), Seen == [0, 1, 3]]) :-
    retract(user:entry(2, _)),
    warm(entry(_, _)),
    asserta(user:entry(0, new)),
    findall(N, entry(N, _), Seen).

test(a_later_argument_still_leaves_no_choice_point, [setup(fill), Seen == [yes]]) :-
    assertz(user:entry(1, new)),
    warm(entry(_, _)),
    findall(Exited, call_cleanup(entry(1, old), Exited = yes), Seen).

test(a_dynamic_rule_cuts_and_counts_the_same_once_compiled, Cold-Answers == Warm-[small]) :-
    assertz(user:(step(N, small) :- digit(N), !)),
    assertz(user:step(_, large)),
    inferences(step(2, _), Cold),
    warm(step(1, _)),
    inferences(step(2, _), Warm),
    findall(Size, step(_, Size), Answers).

test(a_cut_in_a_collected_goal_is_local_to_it, Lists == [[1-1], [2-1], [3-1]]) :-
    Search = ( digit(Y), ! ),
    findall(List, ( digit(X), findall(X-Y, Search, List) ), Lists).

test(goals_of_one_shape_keep_their_own_arguments, Lists == [[2, 3], [3], []]) :-
    findall(List, ( digit(Least), Search = ( digit(X), X > Least ), findall(X, Search, List) ), Lists).

test(a_goal_that_is_bound_later_is_opaque_to_cut, List == [1, 2, 3]) :-
    Search = ( digit(X), Later = !, Later ),
    findall(X, Search, List).

test(a_number_is_no_goal, error(type_error(callable, _))) :-
    Search = ( digit(_), 1 ),
    findall(x, Search, _).

test(there_may_be_any_number_of_shapes, Total == 4500) :-
    aggregate_all(sum(Count),
                  (   between(1, 1500, N),
                      atom_concat(shape_, N, Name),
                      assertz(Name),
                      aggregate_all(count, ( Name, digit(_) ), Count)
                  ),
                  Total).

test(a_collected_goal_counts_as_it_does_when_called, Collected =:= Called) :-
    Search = ( digit(X), digit(Y), X + 1 > Y, \+ X = Y ),
    inferences(findall(x, Search, _), Collected),
    inferences(findall(x, call(Search), _), Called).

:- end_tests(compiling_late).
