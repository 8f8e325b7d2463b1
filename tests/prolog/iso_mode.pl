% Under the iso flag, arithmetic and errors follow the standard where SWI-Prolog does not.

:- begin_tests(iso_mode).

strictly(Goal) :-
    setup_call_cleanup(set_prolog_flag(iso, true), Goal, set_prolog_flag(iso, false)).

% value(Expression, ByDefault, Strictly)
value(6 / 3, 2, 2.0).
value(3 ** 2, 9, 9.0).
value(3 ^ 2, 9, 9).
value(2.0 ^ 0, 1, 1.0).
value(-1 ^ -3, -1, -1).
value(-7 // 2, -3, -3).

% refused(Goal, Error): the goal raises nothing, or something else, by default.
refused(_ is 4 ^ -1, type_error(float, 4)).
refused(_ is log(0), evaluation_error(undefined)).
refused(_ is atan2(0, 0), evaluation_error(undefined)).
refused(_ is [], type_error(evaluable, []/0)).
refused(arg(_, g(x), x), instantiation_error).
refused(atom_length(42, _), type_error(atom, 42)).
refused(atom_length(word, -4), domain_error(not_less_than_zero, -4)).
refused(atom_chars(42, _), type_error(atom, 42)).
refused(atom_chars(_, [0'a]), type_error(character, 0'a)).
refused(atom_codes(_, [-5]), representation_error(character_code)).
refused(number_codes(_, ['1']), type_error(integer, '1')).
refused(atom_concat(row, 7, _), type_error(atom, 7)).
refused(sub_atom(route66, _, _, _, 66), type_error(atom, 66)).
refused(sort([b, a], none), type_error(list, none)).
refused(keysort([a-1], [none]), type_error(pair, none)).
refused(term_variables(g(_), none), type_error(list, none)).
refused(bagof(X, X = 1, [1|none]), type_error(list, [1|none])).
refused(current_prolog_flag(no_such_flag, _), domain_error(prolog_flag, no_such_flag)).
refused(set_prolog_flag(unknown, shrug), domain_error(flag_value, unknown+shrug)).

outcome(Goal, Outcome) :-
    catch(( \+ Goal -> Outcome = failed ; Outcome = succeeded ), error(Outcome, _), true).

test(arithmetic_follows_the_flag, [forall(value(E, Default, Strict)), X-Y == Default-Strict]) :-
    X is E,
    strictly(Y is E).

test(compiled_division_follows_the_flag, Half == 4.0) :-
    strictly(halve(8, Half)).

halve(N, Half) :- Half is N / 2.

test(errors_follow_the_flag, [forall(refused(Goal, Error)), Strict == Error]) :-
    outcome(Goal, Default),
    Default \== Error,
    strictly(outcome(Goal, Strict)).

test(double_quotes_give_codes, Term == [0'h, 0'i]) :-
    strictly(term_to_atom(Term, '"hi"')).

test(switches_are_on_or_off, Value == off) :-
    strictly(current_prolog_flag(char_conversion, Value)).

:- end_tests(iso_mode).
