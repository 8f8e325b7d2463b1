% What texts read as, shown without operators, or the syntax error that they raise.

:- op(200, yf, factorial), op(700, xfx, 'is a'), op(650, xf, ?), op(650, xfx, ?), op(500, fx, the).

main :-
    forall(text(Text), show(Text)).

show(Text) :-
    format("~s~t~28|", [Text]),
    catch(( term_string(Term, Text), write_canonical(Term) ), error(syntax_error(What), _), print(What)),
    nl.

text(Text) :-
    group(_, Texts),
    member(Text, Texts).

group(integers, ["007", "1_000_000", "1 000", "0b101", "0o17", "0xfF", "0xf_f", "16'FF", "36'z", "1a",
                 "1152921504606846975", "1152921504606846976", "-9223372036854775808", "9223372036854775808"]).
group(character_codes, ["0'a", "0' ", "0''", "0'''", "0'\"", "0'\\n", "0'\\\\", "0'\\x41\\", "0'\\e", "0'\\s", "-0'a"]).
group(floats, ["1.0", "1e10", "1E5", "1.5e-7", "1.0e+15", "1.0e-400", "1.0e999", "1.0e", "1.0Inf", "-1.0Inf",
               "1.5NaN", "-0.0", "5.0e-324"]).
group(negative_numbers, ["-1", "- 1", "-(1)", "- (1)", "-(-1)", "- -1", "a-1", "a - 1", "a -1", "a- -1", "-1^2",
                         "- 1^2", "-(1)^2", "-a^2", "[-1]", "2** -1", "'-'(1)"]).
group(escapes, ["'a''b'", "'a\\'b'", "\"a\"\"b\"", "'\\x41\\b'", "'\\x41'", "'\\101\\'", "'\\u0041'", "'\\U00000041'",
                "'\\a\\b\\f\\n\\r\\t\\v\\e\\0\\'", "'a\\c   b'", "'\\z'", "'open", "`ab`"]).
group(operators_as_atoms, ["-", "- (-)", "-(-)", "[-]", "[- | -]", "f(:-, -)", "- = -", "* = *", "a = \\+", "is is is",
                           "f(table, b)", "(X == table -> b)", "dynamic = 1", "'-' 1", "a '=' b"]).
group(priorities, ["a:-b,c;d->e", "a=b=c", "1-2-3", "2^3^4", "2**3**4", "a:b:c", "- - a", "\\+a=b", "a= \\+b",
                   "f(a:-b)", "[a:-b|c:-d]", "f(dynamic a,b)", ":- dynamic a/1,b/2", "a|b", "f(a|b)", "\\+ (a,b)",
                   "\\+(a,b)", "a mod(b)", "a ="]).
group(declared_operators, ["3 factorial", "3 factorial factorial", "-X factorial", "x 'is a' y", "a?", "a?b", "a? =b",
                           "the a+b", "the the a"]).
group(brackets, ["foo()", "[ ]", "{ }", "{a,b}", "{}(a,b)", "[a,b|T]", "((a))", "[a|b|c]", "f(a,)", "f(a]", "f (a)",
                 "X(a)", "f(a b)"]).
group(comments, ["a /* b */ + c", "a % b", "/* a /* b */ c */ d", "/* a", "a. b", ""]).
group(variables, ["f(X, Y, X)", "f(_, _)", "f(_A, _A)"]).
