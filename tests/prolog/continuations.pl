% reset/3 and shift/1.

% The balls that a goal shifts, when it is resumed after each.
balls(Goal, Balls) :-
    reset(Goal, Ball, Rest),
    (   Rest == 0 -> Balls = [] ; Balls = [Ball|More], balls(Rest, More) ).

leaves(leaf(X)) :- shift(X).
leaves(Left-Right) :- leaves(Left), leaves(Right).

with_state(Goal, Before, After) :-
    reset(Goal, Command, Rest),
    (   Rest == 0 -> After = Before
    ;   Command = get(Before) -> with_state(Rest, Before, After)
    ;   Command = put(Next), with_state(Rest, Next, After)
    ).

add(N) :- shift(get(Old)), New is Old + N, shift(put(New)).

double(Y) :- shift(X), Y is 2 * X.
committed(X) :- shift(ask), member(X, [a, b]), !.
softly(X) :- ( shift(ask), member(X, [a, b]) *-> true ).
joined(X) :- ( fail ; true ), shift(ask), member(X, [a, b]), \+ X = c, \+ member(X, []).
catching(Caught) :- catch(( shift(ask), throw(ball) ), Caught, true).
nested(Rest) :- reset(( shift(outer), shift(inner) ), inner, Rest).

:- dynamic changing/1.
:- table tabled/0.
tabled :- shift(out).

:- begin_tests(continuations).

test(no_shift, Rest == 0) :- reset(true, _, Rest).
test(a_generator, Balls == [a, b, c]) :- balls(leaves((leaf(a)-leaf(b))-leaf(c)), Balls).
test(a_goal_that_is_a_term, Balls == [a, b]) :- balls(( shift(a), true, shift(b) ), Balls).
test(state, Sum == 6) :- with_state(maplist(add, [1, 2, 3]), 0, Sum).
test(the_goal_may_have_several_solutions, all(Ball == [1, 2])) :- reset(( member(X, [1, 2]), shift(X) ), Ball, _).
test(a_continuation_runs_many_times, all(Y == [2, 4])) :- reset(double(Y), X, Rest), member(X, [1, 2]), call(Rest).
test(a_cut_reaches_only_to_the_resumption, all(N-X == [1-a, 2-a])) :-
    reset(committed(X), _, Rest), member(N, [1, 2]), call(Rest).
test(a_cut_in_a_term_does_so_too, all(N-X == [1-a, 2-a])) :-
    reset(( shift(ask), member(X, [a, b]), ! ), _, Rest), member(N, [1, 2]), call(Rest).
test(a_soft_cut_removes_nothing, all(X == [a, b])) :- reset(softly(X), _, Rest), call(Rest).
test(a_negation_after_two_branches_have_joined, all(X == [a, b])) :- reset(joined(X), _, Rest), call(Rest).
test(a_catch_is_resumed, Caught == ball) :- once(( reset(catching(Caught), _, Rest), call(Rest) )).
test(the_ball_chooses_the_reset, Inner \== 0) :- once(( reset(nested(Inner), outer, Rest), var(Inner), call(Rest) )).
test(a_continuation_outlasts_its_clause, Y == 42) :-
    assertz(( user:changing(Z) :- shift(W), Z is W + 1 )),
    \+ \+ ( reset(changing(Z), W, Rest), nb_setval(kept, W-Z-Rest) ),
    retractall(user:changing(_)), garbage_collect,
    nb_getval(kept, 41-Y-Later), call(Later).
test(no_reset, error(existence_error(reset, stray))) :- shift(stray).
test(not_out_of_findall, error(existence_error(reset, out))) :- reset(findall(x, shift(out), _), _, _).
test(not_out_of_a_table, error(existence_error(reset, out))) :- reset(tabled, _, _).
test(a_forged_continuation, error(type_error(continuation, _))) :- call_continuation(['$frame'(1000000, a)]).

:- end_tests(continuations).
