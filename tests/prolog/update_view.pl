% A call sees the clauses that existed when it began, whatever is asserted or retracted while it runs.

:- dynamic item/2, visited/1.

% With many clauses, a call goes through an index on whichever argument is bound.
fill(Size) :-
    retractall(item(_, _)),
    forall(between(1, Size, N), assertz(item(N, key))).

scan(all, N) :- item(N, _).
scan(by_key, N) :- item(N, key).
scan(clauses, N) :- clause(item(N, _), true).

change(append, N) :- M is N + 1000, assertz(item(M, key)).
change(prepend, N) :- M is N + 1000, asserta(item(M, key)).
change(remove_this, N) :- once(retract(item(N, _))).
change(remove_next, N) :- M is N + 1, retractall(item(M, _)).
change(remove_all, _) :- retractall(item(_, _)).
change(replace, N) :- once(retract(item(N, _))), assertz(item(N, key)).
change(refill, _) :- fill(2).

situation(Size, Scan, Change) :-
    member(Size, [3, 40]),
    clause(scan(Scan, _), _),
    clause(change(Change, _), _).

room(hall).

:- begin_tests(update_view).

test(a_module_changes_a_predicate_of_user_that_it_has_called, Places == [cellar]) :-
    assertz(user:visited(hall)),
    visited(hall),
    retractall(visited(_)),
    assertz(visited(cellar)),
    findall(Place, retract(user:visited(Place)), Places).

test(a_running_call_sees_no_changes, [forall(situation(Size, Scan, Change)), Seen == Expected]) :-
    fill(Size),
    numlist(1, Size, Expected),
    findall(N, ( scan(Scan, N), change(Change, N) ), Seen).

test(an_inner_call_sees_earlier_changes, Counts == [4, 5, 6]) :-
    fill(3),
    findall(Count, ( item(N, _), change(append, N), aggregate_all(count, item(_, _), Count) ), Counts).

test(retract_does_not_see_what_is_asserted_meanwhile, Seen-Left == [1, 2, 3]-[1001, 1002, 1003]) :-
    fill(3),
    findall(N, ( retract(user:item(N, _)), change(append, N) ), Seen),
    findall(N, item(N, _), Left).

test(retract_still_gives_what_is_retracted_meanwhile, Seen == [1, 2, 3]) :-
    fill(3),
    findall(N, ( retract(user:item(N, _)), change(remove_all, N) ), Seen).

test(retract_takes_the_first_clause, First-Left == 1-[2]) :-
    fill(2),
    once(retract(user:item(First, _))),
    findall(N, item(N, _), Left).

test(retracting_a_rule_binds_its_body, Body == (rain, outside(grass))) :-
    retractall(user:item(_, _)),
    assertz(user:(item(X, wet) :- rain, outside(X))),
    retract(user:(item(grass, wet) :- Body)),
    \+ clause(item(_, _), _).

test(a_rule_can_retract_itself, Result == done) :-
    retractall(user:item(_, _)),
    assertz(user:(item(R, rule) :- retractall(user:item(_, _)), fill(40), garbage_collect, R = done)),
    once(item(Result, rule)).

test(a_static_predicate_cannot_be_changed,
     [forall(member(Goal, [assertz(room(attic)), asserta(room(attic)), retract(room(hall))])), Rooms == [hall]]) :-
    catch(( user:Goal, fail ), error(permission_error(_, _, _), _), true),
    findall(Room, room(Room), Rooms).

test(a_clause_may_have_thousands_of_variables, Length == 2000) :-
    retractall(user:item(_, _)),
    length(Variables, 2000),
    assertz(user:item(Variables, Variables)),
    item(A, B),
    A == B,
    term_variables(A, Distinct),
    length(Distinct, Length).

test(a_cyclic_clause_is_refused, [setup(fill(0)), fail]) :-
    Ring = node(Ring, Ring),
    catch(assertz(user:item(Ring, key)), error(_, _), item(_, _)).

:- end_tests(update_view).
