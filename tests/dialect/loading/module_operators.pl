% Operators and the flag unknown belong to a module or a unit of tests.

:- include('../cases').
:- op(700, xfx, [knows, likes]).
:- use_module(operators/logic).
:- use_module(operators/lax).
:- op(600, xfx, apart:near).

:- begin_tests(unit).
:- op(200, xfy, *).
:- set_prolog_flag(unknown, fail).
shape(2 * 3 * 4 ===> done).
try_in_unit :- nowhere.
:- end_tests(unit).

canonical(Term, Text) :- with_output_to(atom(Text), write_canonical(Term)).
written(Term, Options, Text) :- with_output_to(atom(Text), write_term(Term, Options)).
portray_in(Module, Term) :- current_output(Stream), portray_clause(Stream, Term, [module(Module)]).
operators(Module, Name, Found) :- findall(Priority-Type, current_op(Priority, Type, Module:Name), All), msort(All, Found).

case(_ is 10 - 3 - 2).
case(rule(_)).
case(_ = (a openly b)).
case((private(Terms), canonical(Terms, _))).
case(read_back(_)).
case(current_op(_, _, secretly)).
case(operators(logic, secretly, _)).
case(operators(logic, likes, _)).
case(operators(logic, knows, _)).
case(operators(user, -, _)).
case(operators(logic, -, _)).
case(operators(apart, near, _)).
case(operators(user, near, _)).
case((op(300, xfx, late), operators(logic, late, _))).
case((op(300, xfx, secretly), operators(logic, secretly, _), op(0, xfx, secretly))).
case(written(secretly(a, b), [], _)).
case(written(secretly(a, b), [module(logic)], _)).
case(with_output_to(atom(_), portray_in(logic, secretly(a, b)))).
case(catch(term_to_atom(_, 'a secretly b'), error(syntax_error(_), _), fail)).
case(term_string(_, "a secretly b", [module(logic)])).
case((plunit_unit:shape(Shape), canonical(Shape, _))).
case(canonical(2 * 3 * 4, _)).
case(try).
case(plunit_unit:try_in_unit).
case(nowhere).
case(current_prolog_flag(unknown, _)).
case(current_prolog_flag(lax:unknown, _)).
case((set_prolog_flag(other:unknown, fail), other:nowhere)).
