% What time/1, call_time/2 and statistics/2 count.

nrev([], []).
nrev([X|Xs], Reversed) :- nrev(Xs, Rest), append(Rest, [X], Reversed).

inferences(Goal, N) :- call_time(Goal, Used), memberchk(inferences(N), Used).

% reported(:Goal, -Counts): the inference counts in the lines that Goal has time/1 print.
reported(Goal, Counts) :-
    stream_property(Error, alias(user_error)),
    with_output_to(string(Text),
                   setup_call_cleanup((current_output(Out), set_stream(Out, alias(user_error))), Goal,
                                      set_stream(Error, alias(user_error)))),
    split_string(Text, "\n", "", Lines),
    findall(Count, (member(Line, Lines), split_string(Line, " ", "", ["%", Count, "inferences,"|_])), Counts).

:- begin_tests(counting).

test(control_is_free, N == 0) :- inferences((true, (true -> true ; true), \+ \+ true), N).
test(naive_reverse, N == 496) :- numlist(1, 30, List), inferences(nrev(List, _), N).
test(a_built_in_is_one, N == 1) :- inferences(format(atom(_), "~w~p~t~20|", [a, b]), N).
test(a_capture_is_one_and_its_goal, N == 3) :- inferences(with_output_to(atom(_), (write(a), nl)), N).
test(so_is_a_goal_in_a_template, N == 2) :- inferences(format(atom(_), "~@", [write(a)]), N).
test(each_solution_has_its_own_count, all(N == [1, 2])) :- inferences((X = 1 ; X = 2, X > 0), N), nrev([a, b], _).
test(statistics_agrees, N == 497) :-
    numlist(1, 30, List), statistics(inferences, Before), nrev(List, _), statistics(inferences, After),
    N is After - Before.

:- end_tests(counting).

:- begin_tests(reporting).

test(one_line_for_a_last_solution, Counts == ["1,326"]) :-
    numlist(1, 50, List), reported(forall(time(nrev(List, _)), true), Counts).
test(a_line_for_each_solution_and_for_failure, Counts == ["1", "2", "1"]) :-
    reported(forall(time((X = 1 ; X = 2, X > 0 ; fail)), nrev([a, b], _)), Counts).
test(a_line_for_an_error, Counts == ["2"]) :- reported(catch(time((_ = 1, throw(ball))), ball, true), Counts).

:- end_tests(reporting).

:- begin_tests(clocks).

test(sleep_takes_its_time) :- get_time(Start), sleep(0.02), get_time(End), End - Start >= 0.019.
test(sleep_can_be_stopped, throws(time_limit_exceeded)) :- call_with_time_limit(0.01, sleep(1000)).
test(runtime_gives_the_change_since_last_asked) :-
    statistics(runtime, [Before, _]), statistics(runtime, [After, Change]), Change =:= After - Before.
test(cpu_time_is_a_float) :- statistics(cputime, Seconds), float(Seconds).
test(unknown_key, error(domain_error(statistics_key, foo))) :- statistics(foo, _).

:- end_tests(clocks).
