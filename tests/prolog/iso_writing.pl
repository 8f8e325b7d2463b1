% With the flag iso, terms are written as GNU Prolog writes them.

:- set_prolog_flag(iso, true).

:- begin_tests(iso_writing).

written(-(1), '- (1)').
written(-(-(1)), '- - (1)').
written(-(1*2), '- (1*2)').
written(-(1^2), '- (1^2)').
written(-((1+2)^3), '- (1+2)^3').
written(-(1)^2, '(- (1))^2').
written(-(-1), '- -1').
written(-{a}, '-{a}').
written('.'+'.', '''.''+''.''').
written((a+b) mod (c+d), '(a+b) mod (c+d)').
written('a\'b', '''a''''b''').
written('\33\\t', '''\\x1b\\\\t''').
written(1.0e100, '1.0e+100').
written(1.0e15, '1000000000000000.0').
written(0'\
+'1, '0+1').

test(writeq, [forall(written(Term, Expected)), Text == Expected]) :- with_output_to(atom(Text), writeq(Term)).
test(reads_back, [forall(written(Term, Text)), Back == Term]) :- term_to_atom(Back, Text).
test(canonical_variables_are_numbered) :-
    with_output_to(chars(Chars), write_canonical(_+_)), Chars = [+, '(', '_', Digit|_], char_type(Digit, digit).
test(quote_after_zero, Terms == [0+1, b]) :-
    open_string('0''\\\n+''1. b. ', In), read(In, First), read(In, Second), Terms = [First, Second].

:- end_tests(iso_writing).
