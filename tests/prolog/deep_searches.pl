% After its first thousand goals, a search under a depth limit runs compiled. A program that names freeze/2 never does,
% so these tests have a file of their own.

colour(red).
colour(green).

down(0) :- !.
down(N) :- M is N - 1, down(M).

tidy :- setup_call_cleanup(true, colour(_), ( down(2), write(x) )), colour(_), !.

tidied(Text) :-
    with_output_to(string(Text), forall(between(1, 9, Limit), ( write(Limit), call_with_depth_limit(tidy, Limit, _) ))).

:- begin_tests(deep_searches).

test(the_limit_holds_in_a_cleanup_handler, Late == Early) :-
    tidied(Early),
    call_with_depth_limit(forall(between(1, 1010, _), atom(a)), 9, _),
    tidied(Late).

:- end_tests(deep_searches).
