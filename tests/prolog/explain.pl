% Watching a goal changes nothing about it.

nrev([], []).
nrev([X|Xs], Reversed) :- nrev(Xs, Rest), append(Rest, [X], Reversed).

natural(0).
natural(s(N)) :- natural(N).

colour(red).
colour(green).

count_down(0) :- !.
count_down(N) :- M is N - 1, call(count_down, M).

:- dynamic(seen/1).

% The words of the last line that a goal prints.
last_line(Goal, Words) :-
    with_output_to(string(Text), Goal),
    split_string(Text, "\n", "", Lines),
    once(append(_, [Last, ""], Lines)),
    split_string(Last, " ", " ", Parts),
    exclude(==(""), Parts, Words).

with_flag(Flag, Value, Goal) :-
    current_prolog_flag(Flag, Old),
    setup_call_cleanup(set_prolog_flag(Flag, Value), once(Goal), set_prolog_flag(Flag, Old)).

silently(Goal) :- with_output_to(string(_), Goal).

:- begin_tests(explain).

test(profile_calls_add_up_to_the_inference_count,
     [forall(member(Goal, [ nrev([1, 2, 3, 4, 5, 6], _),
                            findall(X-Y, ( colour(X), \+ X = red, between(1, 3, Y) ), _),
                            foldl([N, A, B]>>(B is A + N), [1, 2, 3], 0, _),
                            setof(C, D^( colour(C), colour(D), dif(C, D) ), _),
                            ( freeze(V, colour(V)), V = green )
                          ])),
      true(Calls == Inferences)]) :-
    findall(Used, once(call_time(Goal, Used)), [Used]),
    memberchk(inferences(Inferences), Used),
    last_line(profile(Goal), ["Total", Text|_]),
    number_string(Calls, Text).

test(profile_keeps_the_first_answer, all(X == [red])) :-
    silently(profile(colour(X))).

test(profile_fails_with_its_goal, fail) :-
    silently(profile(colour(blue))).

test(reports_bind_nothing, [forall(member(Report, [why, why_not, sld_tree])), true(var(X))]) :-
    silently(call(Report, colour(X))).

test(reports_pass_errors_on, [forall(member(Report, [why, why_not, sld_tree, profile])), throws(oops)]) :-
    silently(call(Report, ( colour(_), throw(oops) ))).

test(reports_need_a_goal, [forall(member(Report, [why, why_not, sld_tree, profile])), error(instantiation_error)]) :-
    call(Report, _).

test(a_bound_cannot_be_caught, Words = ["Stopped", "after", "50", "inferences."|_]) :-
    with_flag(explain_inferences, 50, last_line(why_not(( repeat, catch(count_down(-1), _, true), fail )), Words)).

test(a_bound_inside_findall_spares_the_findall_outside, Colours == [red, green]) :-
    Endless = findall(N, natural(N), _),
    with_flag(explain_inferences, 50, findall(C, ( colour(C), silently(why_not(Endless)) ), Colours)).

test(a_bound_runs_cleanup_handlers, all(X == [cleaned])) :-
    with_flag(explain_inferences, 50, silently(why_not(call_cleanup(count_down(-1), assertz(seen(cleaned)))))),
    retract(user:seen(X)).

test(retries_that_make_no_inference_are_bounded, Words = ["Stopped", "after", "50", "exits."|_]) :-
    with_flag(explain_inferences, 50, last_line(why_not(( repeat, \+ true )), Words)).

test(reports_nest, Words == ["1", "answer,", "0", "failures."]) :-
    last_line(sld_tree(silently(why(silently(profile(colour(_)))))), Words).

test(a_later_clause_that_cannot_match_is_no_choice_point, Done == true) :-
    silently(profile(( call_cleanup(colour(red), Left = true), copy_term(Left, Done) ))).

test(a_watched_call_sees_the_clauses_that_it_began_with, Found == [1, 2]) :-
    forall(member(N, [1, 2]), assertz(user:seen(N))),
    silently(profile(findall(X, ( seen(X), retractall(seen(_)), assertz(seen(3)) ), Found))),
    retractall(user:seen(_)).

test(depth_limit_gives_each_depth_and_then_says_it_was_exceeded, Results == [1, 2, 3, depth_limit_exceeded]) :-
    findall(Result, call_with_depth_limit(natural(_), 3, Result), Results).

test(depth_limit_fails_if_the_goal_fails_within_it, fail) :-
    call_with_depth_limit(colour(blue), 5, _).

test(depth_limit_leaves_no_choice_point_of_its_own, Depth == 1) :-
    call_with_depth_limit(true, 10, Depth).

test(depth_limit_counts_last_calls_and_the_library, Depths == [3, 3]) :-
    call_with_depth_limit(count_down(2), 10, First),
    call_with_depth_limit(append([1, 2], [], _), 10, Second),
    Depths = [First, Second].

test(depth_limit_ends_with_its_goal, N == s(s(s(s(0))))) :-
    once(call_with_depth_limit(colour(_), 1, _)),
    once(( natural(N), N = s(s(s(s(_)))) )).

test(depth_limit_must_be_an_integer, error(type_error(integer, deep))) :-
    call_with_depth_limit(true, deep, _).

test(spy_needs_a_predicate, error(type_error(predicate_indicator, 1))) :-
    spy(1).

test(leash_needs_a_port, error(domain_error(port, door))) :-
    leash(+door).

:- end_tests(explain).
