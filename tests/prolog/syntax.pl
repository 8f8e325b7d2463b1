% Reading and writing where Hornlet differs from SWI-Prolog or follows the standard, and the built-ins around them.
% What is the same as in SWI-Prolog is in tests/dialect/syntax.

reads(Text, Term) :-
    term_string(Term, Text).

refused(Text) :-
    catch(( reads(Text, _), fail ), error(syntax_error(_), _), true).

quoted(Term, Text) :-
    format(string(Text), "~q", [Term]).

with_flag(Flag, Value, Goal) :-
    current_prolog_flag(Flag, Old),
    setup_call_cleanup(set_prolog_flag(Flag, Value), once(Goal), set_prolog_flag(Flag, Old)).

iso(Goal) :-
    with_flag(iso, true, Goal).

with_op(Priority, Type, Name, Goal) :-
    setup_call_cleanup(op(Priority, Type, Name), once(Goal), op(0, Type, Name)).

% Runs Goal with Stream reading from Text.
reading(Text, Stream, Goal) :-
    setup_call_cleanup(open_string(Text, Stream), once(Goal), close(Stream)).

:- begin_tests(dialect_syntax).

test(a_plus_sign_belongs_to_its_number, Terms == [1, 2.5, +(3, 1), +(1), +(1)]) :-
    maplist(reads, ["+1", "+2.5", "3 +1", "+(1)", "+ 1"], Terms).
test(a_plus_compound_is_written_so_that_it_reads_back, Texts == ["+(1)", "+ 1^2", "+a", "+ -1"]) :-
    maplist(quoted, [+(1), +(1^2), +a, +(-1)], Texts).
test(a_list_is_made_of_dots, List == [a]) :-
    reads("'.'(a, '[]')", List).
test(display_shows_the_dots, Text == "'.'(a,[])") :-
    with_output_to(string(Text), display([a])).
test(there_are_no_dicts, forall(member(Text, ["a.b", "X.put(a)", "point{x: 1}"]))) :-
    refused(Text).
test(letters_beyond_ascii_need_no_quotes, Text == "f(été,'Été',日本語,→,'a→','\\x200B\\')") :-
    quoted(f('été', 'Été', '日本語', '→', 'a→', '\x200B\'), Text).
test(a_capital_beyond_ascii_starts_a_variable, Names = ['Été'=_]) :-
    atom_to_term('f(Été, été)', _, Names).
test(operators_that_lean_apart_get_brackets, Texts == ["a right (b-c)", "a right b-c"]) :-
    with_op(500, xfy, right, maplist(quoted, [right(a, b-c), right(a, b)-c], Texts)).
test(a_stream_is_shown_in_angle_brackets) :-
    reading("", Stream, quoted(Stream, Text)),
    sub_string(Text, 0, _, _, "<stream>(").

:- end_tests(dialect_syntax).

:- begin_tests(standard_syntax).

test(reads,
     [ forall(member(Text-Expected,
                     [ "+1"-(+(1)), "- 1"-(-1), "-(1)"-(-(1)), "'-'1"-(-1), "a '=' b"-(a=b), "0'''"-39, "0'a"-97,
                       "0' "-32, "'\\x41\\\\101\\'"-'AA', "'a\\\n b'"-'a b', "1.0e2"-100.0, "f(-, :-)"-f(-, :-),
                       "[-|-]"-[-|-], "(-)=(-)"-((-)=(-)), "f((a:-b))"-f((a:-b)), "/* /* */ a"-a
                     ])),
       Term == Expected
     ]) :-
    iso(reads(Text, Term)).
test(refuses,
     forall(member(Text,
                   [ "foo()", "1_000", "1 000", "1e10", "1.0Inf", "16'FF", "0''", "0'\t", "'\\e'", "'\\s'", "'\\x41'",
                     "'\\u0041'", "'a\nb'", "'a\tb'", "f(a:-b)", "[a;b]", "- = -", "a = \\+", "- -", "a ',' b"
                   ]))) :-
    iso(refused(Text)).
test(writes_a_sign_apart_from_its_number, Texts == ["- (1)", "- (1^2)", "- -1", "+1", "-a", "1- -1"]) :-
    iso(maplist(quoted, [-(1), -(1^2), -(-1), +(1), -a, 1 - -1], Texts)).
test(write_canonical_uses_dots, Text == "'.'(a,'.'({}(b),[]))") :-
    iso(with_output_to(string(Text), write_canonical([a, {b}]))).
test(numbervars_takes_only_natural_numbers, Text == "f(B,'$VAR'(-1),'$VAR'('A'))") :-
    iso(quoted(f('$VAR'(1), '$VAR'(-1), '$VAR'('A')), Text)).
test(a_prefix_operator_takes_in_a_postfix_one, Term == -(post(a))) :-
    with_op(200, yf, post, iso(reads("- a post", Term))).
test(a_bad_write_option_is_blamed_whole,
     [ forall(member(Option, [quoted(maybe), unheard_of(true), quoted])),
       Error == domain_error(write_option, Option)
     ]) :-
    catch(iso(write_term(a, [Option])), error(Error, _), true).
test(an_unknown_read_option_is_an_error, throws(error(domain_error(read_option, unheard_of(true)), _))) :-
    iso(term_string(_, "a", [unheard_of(true)])).
test(a_name_is_not_both_infix_and_postfix, throws(error(permission_error(create, operator, +), _))) :-
    iso(op(200, xf, +)).

:- end_tests(standard_syntax).

:- begin_tests(reading_terms).

test(reading_stops_at_the_full_stop, Found == [a, '\n', "b. c", end_of_file]) :-
    reading("a.\n\"b. c\". % d.", S, ( read(S, A), get_char(S, B), read(S, C), read(S, D) )),
    Found = [A, B, C, D].
test(reading_goes_on_after_an_error, Next == c) :-
    reading("a b. c.", S, catch(read(S, _), error(syntax_error(operator_expected), _), read(S, Next))).
test(a_term_needs_its_full_stop, throws(error(syntax_error(end_of_file), _))) :-
    reading("a", S, read(S, _)).
test(a_quiet_error_fails, fail) :-
    reading("a b.", S, read_term(S, _, [syntax_errors(quiet)])).
test(variables_are_reported, Found =@= f(X, Y, Z, X)-[X, Y, Z]-['X'=X, '_Z'=Z]-['_Z'=Z]) :-
    reading("f(X, _, _Z, X).", S, read_term(S, Term, [variables(All), variable_names(Named), singletons(Once)])),
    Found = Term-All-Named-Once.
test(double_quotes_follow_the_option, all(Term == [[97], [a], a, "a"])) :-
    member(Type, [codes, chars, atom, string]),
    term_string(Term, "\"a\"", [double_quotes(Type)]).
test(many_variables_stay_distinct, Copy =@= Term) :-
    length(Variables, 40),
    Term = Variables-Variables,
    term_to_atom(Term, Atom),
    term_to_atom(Copy, Atom).
test(positions_are_refused_rather_than_left_unbound, throws(error(domain_error(read_option, _), _))) :-
    term_string(_, "a", [subterm_positions(_)]).
test(characters_are_converted_outside_quotes, [cleanup(char_conversion(x, x)), To-Term == y-f(y, x)]) :-
    char_conversion(x, y),
    current_char_conversion(x, To),
    with_flag(char_conversion, true, reading("f(x, 'x').", S, read(S, Term))).

:- end_tests(reading_terms).

:- begin_tests(operators).

test(a_name_may_have_two_roles, all(Found == [200-fy, 500-yfx])) :-
    current_op(Priority, Type, -),
    Found = Priority-Type.
test(priority_zero_removes_an_operator) :-
    with_op(700, xfx, [likes, hates], reads("a hates b", hates(a, b))),
    refused("a hates b").
test(bad_declarations,
     [ forall(member(Goal-Expected,
                     [ op(_, xfx, a)-instantiation_error, op(1, xfx, [a|_])-instantiation_error,
                       op(a, xfx, a)-type_error(integer, a), op(1, 2, a)-type_error(atom, 2),
                       op(1, xfx, f(a))-type_error(list, f(a)), op(1, xfx, [1])-type_error(atom, 1),
                       op(1201, xfx, a)-domain_error(operator_priority, 1201),
                       op(1, yfy, a)-domain_error(operator_specifier, yfy),
                       op(1, xfx, ',')-permission_error(modify, operator, ','),
                       op(999, xfx, '|')-permission_error(create, operator, '|'),
                       op(1, xfx, {})-permission_error(create, operator, {}),
                       current_op(1201, _, _)-domain_error(operator_priority, 1201),
                       current_op(_, yfy, _)-domain_error(operator_specifier, yfy),
                       current_op(_, _, 1)-type_error(atom, 1)
                     ])),
       Error == Expected
     ]) :-
    catch(Goal, error(Error, _), true).
test(a_bad_list_declares_nothing, fail) :-
    catch(op(700, xfx, [early, ',']), _, true),
    current_op(_, _, early).

:- end_tests(operators).

:- begin_tests(listings).

test(a_library_predicate_shows_its_source) :-
    with_output_to(string(Text), listing(append/3)),
    sub_string(Text, 0, _, _, "lists:append([], ").
test(a_built_in_has_no_source, Text == "%   Built in: atom_length/2\n\n") :-
    with_output_to(string(Text), listing(atom_length)).
test(a_shared_subterm_repeats_its_variables, Text == "g(f(A), f(A), _).\n") :-
    Shared = f(_),
    with_output_to(string(Text), portray_clause(g(Shared, Shared, _))).
test(a_cyclic_clause_is_finite, Text == "@(S_1, [S_1=(a:-S_1)]).\n") :-
    Clause = (a :- Clause),
    with_output_to(string(Text), portray_clause(Clause)).
test(a_portrayed_goal_that_is_a_prefix_operator_reads_back, Read == Clause) :-
    Clause = (a :- (dynamic), b, \+ (table)),
    with_output_to(string(Text), portray_clause(Clause)),
    term_string(Read, Text).

:- end_tests(listings).

:- begin_tests(digit_groups).

test(read, [forall(grouped(Text, Expected)), Number == Expected]) :- term_to_atom(Number, Text).
test(letters_take_no_space, error(syntax_error(_))) :- term_to_atom(_, '0x1 1').

grouped('0b10 01', 9).
grouped('0o7 7', 63).
grouped('2\'1 0', 2).
grouped('1_/* ten */0', 10).
grouped('1_000.5', 1000.5).

:- end_tests(digit_groups).
