% Atoms, strings, numbers as text, and the classes of characters.

:- include('../cases').

case(atom_length(abc, _)).
case(atom_length(123, _)).
case(atom_length("ab", _)).
case(atom_length(f(x), _)).
case(atom_length([a], _)).
case(atom_length(abc, -1)).
case(atom_length(abc, a)).
case(atom_length('né☃', _)).
case(atom_length(_, _)).

case(string_length(abc, _)).
case(string_length([a, b], _)).
case(string_length(f(x), _)).
case(string_length(1.5, _)).
case(string_length([], _)).
case(string_length(abc, a)).
case(string_length(_, _)).

case(atom_chars(123, _)).
case(atom_chars("ab", _)).
case(atom_chars(_, [0'a])).
case(atom_chars(_, "ab")).
case(atom_chars(_, ['1'])).
case(atom_chars(_, [a, 0'b])).
case(atom_chars(_, [ab])).
case(atom_chars(_, [a|b])).
case(atom_chars(abc, foo)).
case(atom_chars(abc, "abc")).
case(atom_chars(ab, `ab`)).
case(atom_chars([a], _)).
case(atom_chars(_, [])).
case(atom_chars(12, ['1', '2'])).
case(atom_chars(abc, [a, f(x)])).
case(atom_chars(_, abc)).
case(atom_chars(1.0, ['1', '.', '0', '0'])).

case(atom_codes(_, [a, b])).
case(atom_codes(_, "ab")).
case(atom_codes(_, [-1])).
case(atom_codes(_, [0'a, b])).
case(atom_codes(_, [0'a, -1])).
case(atom_codes(_, [0x110000])).
case(atom_codes(_, [f(x)])).
case(atom_codes(_, [1.0])).
case(atom_codes(_, [0])).
case(atom_codes(ab, [a, b])).
case(atom_codes(f(x), _)).

case(char_code("a", _)).
case(char_code(1, _)).

case(number_codes(_, " 12")).
case(number_codes(_, "12 ")).
case(number_codes(_, "a")).
case(number_codes(_, "+1")).
case(number_codes(_, "- 1")).
case(number_codes(_, [])).
case(number_codes(_, ['1'])).
case(number_codes(a, _)).
case(number_codes(1, "01")).
case(number_codes(1, `01`)).
case(number_codes(_, "1e10")).
case(number_codes(_, "inf")).
case(number_codes(_, '12')).
case(number_codes("1", _)).
case(number_chars(1, [a])).
case(number_chars(1, [_])).
case(number_codes(_, "1.")).
case(number_codes(a, `1`)).

case(atom_number('12', _)).
case(atom_number(' 12', _)).
case(atom_number('12 ', _)).
case(atom_number('+12', _)).
case(atom_number('-12', _)).
case(atom_number('--12', _)).
case(atom_number(a, _)).
case(atom_number('0x1A', _)).
case(atom_number("12", _)).
case(atom_number(12, _)).
case(atom_number(_, 12)).
case(atom_number(_, _)).
case(atom_number(_, a)).
case(atom_number('1e3', _)).
case(atom_number('0''a', _)).
case(atom_number(f(x), _)).
case(atom_number('', _)).
case(atom_number('12', a)).
case(atom_number(`12`, _)).
case(atom_number('1.', _)).
case(atom_number('1_000', _)).

case(number_string(_, " 12 ")).
case(number_string(_, "a")).
case(number_string(_, "1 2")).
case(number_string(12, _)).
case(number_string(_, '12')).
case(number_string(_, _)).
case(number_string(a, _)).
case(number_string(_, "+3")).
case(number_string(_, "- 3")).
case(number_string(_, `12`)).
case(number_string(1, "01")).
case(number_string(_, "")).
case(number_string(_, "12.")).
case(number_string(_, 12)).

case(name(_, "12")).
case(name(_, `12a`)).
case(name(_, ` 12`)).
case(name(12, _)).
case(name("ab", _)).
case(name(f(x), _)).
case(name(_, _)).
case(name(_, [a, b])).
case(name(_, [])).
case(name(_, `-3.5`)).
case(name(_, abc)).
case(name(_, `+3`)).
case(name('12', `12`)).

case(atom_string(abc, _)).
case(atom_string(12, _)).
case(atom_string(_, "12")).
case(atom_string(_, 12)).
case(atom_string(_, _)).
case(atom_string(f(x), _)).
case(atom_string([a, b], _)).
case(atom_string(_, [a, b])).
case(atom_string(abc, abc)).
case(atom_string(_, f(x))).
case(atom_string("a", _)).

case(string_chars(_, [a, b])).
case(string_chars(abc, _)).
case(string_chars(12, _)).
case(string_chars(_, `ab`)).
case(string_chars(_, abc)).
case(string_chars(_, _)).
case(string_chars([a, b], _)).
case(string_chars(f(x), _)).
case(string_chars(_, [a|_])).
case(string_chars(_, [f(x)])).
case(string_chars([], _)).
case(string_chars("ab", `ab`)).
case(string_chars(_, "ab")).

case(string_codes(_, `ab`)).
case(string_codes(abc, _)).
case(string_codes(_, [a, b])).
case(string_codes(_, [])).

case(string_code(1, abc, _)).
case(string_code(0, abc, _)).
case(string_code(4, "abc", _)).
case(string_code(-1, abc, _)).
case(string_code(_, abc, _)).
case(string_code(1, `abc`, _)).

case(text_to_string(abc, _)).
case(text_to_string([a, b], _)).
case(text_to_string([], _)).
case(text_to_string(f(x), _)).
case(text_to_string(_, _)).
case(text_to_string(abc, abc)).

case(upcase_atom('héllo wß', _)).
case(upcase_atom("ab", _)).
case(upcase_atom(12, _)).
case(upcase_atom(f(x), _)).
case(upcase_atom([a], _)).
case(upcase_atom(_, _)).
case(downcase_atom('ÀB', _)).
case(upcase_atom(ab, "AB")).
case(string_upper("ab", _)).
case(string_lower('AB', _)).
case(string_lower(`AB`, _)).
case(string_lower("AB", ab)).

case(atom_concat(a, 1, _)).
case(atom_concat("a", "b", _)).
case(atom_concat(_, _, ab)).
case(atom_concat(_, _, 12)).
case(atom_concat(1, _, 12)).
case(atom_concat(a, _, "ab")).
case(atom_concat(1, 2, 12)).
case(atom_concat(a, b, "ab")).
case(atom_concat([a], b, _)).
case(atom_concat(X, X, abab)).
case(atom_concat(_, b, _)).
case(atom_concat(_, _, '')).
case(atom_concat(a, b, f(x))).
case(atom_concat(_, _, 'é☃')).

case(string_concat(a, 1, _)).
case(string_concat(_, _, ab)).
case(string_concat(a, _, ab)).
case(string_concat(a, b, ab)).
case(string_concat([a], b, _)).
case(string_concat(f(x), b, _)).
case(string_concat(_, b, _)).
case(string_concat(`a`, b, _)).
case(string_concat(_, _, [a, b])).

case(atomic_list_concat([a, 1, "s", 2.5], _)).
case(atomic_list_concat([a, _], _)).
case(atomic_list_concat([a, _], ab)).
case(atomic_list_concat([f(x)], _)).
case(atomic_list_concat([[a]], _)).
case(atomic_list_concat(a, _)).
case(atomic_list_concat([], _)).
case(atomic_list_concat([a|_], _)).
case(atomic_list_concat([1, 2], 12)).
case(atomic_list_concat([a, b], "ab")).

case(atomic_list_concat([a, b], ', ', _)).
case(atomic_list_concat(_, ',', 'a,b,,1')).
case(atomic_list_concat(_, '', abc)).
case(atomic_list_concat([a, _], ',', 'a,b')).
case(atomic_list_concat([a, _], ',', _)).
case(atomic_list_concat(_, _, 'a,b')).
case(atomic_list_concat(_, ',', '')).
case(atomic_list_concat(_, ",", "a,b")).
case(atomic_list_concat([a|_], ab, aabbab)).
case(atomic_list_concat([1, _], ',', '1,2')).
case(atomic_list_concat(["a", _], ',', 'a,b')).
case(atomic_list_concat(_, 1, 213)).
case(atomic_list_concat([a, b], f(x), _)).
case(atomic_list_concat([a, f(x)], ',', _)).
case(atomic_list_concat([_, f(x)], ',', 'a,b')).
case(atomic_list_concat(_, ',', f(x))).
case(atomic_list_concat([a, b], `,`, _)).
case(atomic_list_concat(foo, ',', 'a,b')).
case(atomic_list_concat(_, ',', `a,b`)).

case(atomic_concat(a, 1, _)).
case(atomic_concat(_, 1, _)).
case(atomics_to_string([a, 1], _)).
case(atomics_to_string([a, 1], -, _)).

case(sub_atom(ab, _, _, _, _)).
case(sub_atom(abab, _, _, _, ab)).
case(sub_atom(ababc, _, _, _, ab)).
case(sub_atom(aaa, _, _, _, aa)).
case(sub_atom(abc, _, _, _, '')).
case(sub_atom(abc, _, 2, _, _)).
case(sub_atom(abc, 1, _, _, _)).
case(sub_atom(abc, _, _, 1, _)).
case(sub_atom(abc, _, _, 0, bc)).
case(sub_atom(abc, 0, _, _, "ab")).
case(sub_atom(123, 1, 1, _, _)).
case(sub_atom(123, _, _, _, 2)).
case(sub_atom(abc, -1, _, _, _)).
case(sub_atom(abc, _, -1, _, _)).
case(sub_atom(abc, _, _, -1, _)).
case(sub_atom(abc, 4, _, _, _)).
case(sub_atom(abc, _, 4, _, _)).
case(sub_atom(abc, _, _, _, f(x))).
case(sub_atom([a], _, _, _, _)).
case(sub_atom("é☃x", _, 1, _, _)).
case(sub_atom('é☃x☃', _, _, _, '☃')).
case(sub_atom(abc, _, _, _, [a])).
case(sub_atom(abc, X, X, X, _)).
case(sub_atom(abc, _, _, _, z)).
case(sub_atom(abc, 1, 1, 0, _)).

case(sub_string("hello", 1, 3, _, _)).
case(sub_string(hello, _, _, _, ll)).
case(sub_string(`abc`, 0, 1, _, _)).
case(sub_string("abc", _, _, _, `b`)).
case(sub_string(f(x), _, _, _, _)).

case(split_string("a,b,,c", ",", "", _)).
case(split_string(" a , b ", ",", " ", _)).
case(split_string("  a b  ", "", " ", _)).
case(split_string("/a//b/", "/", "/", _)).
case(split_string("  a   b  ", " ", " ", _)).
case(split_string("", ",", "", _)).
case(split_string("a.b,c", ".,", "", _)).
case(split_string(abc, b, '', _)).
case(split_string(`a b`, ` `, [], _)).
case(split_string(_, "", "", _)).
case(split_string(f(x), "", "", _)).
case(split_string("   ", " ", " ", _)).
case(split_string(" a,, ,b", ",", " ,", _)).

case(normalize_space(atom(_), "  a   b \n c ")).
case(normalize_space(string(_), '  ')).
case(normalize_space(chars(_), 12)).
case(normalize_space(atom(_), f(x))).
case(normalize_space(codes(_, _), a)).
case(normalize_space(foo(_), a)).

case(char_type(a, alpha)).
case(char_type('_', alpha)).
case(char_type('1', alpha)).
case(char_type('_', alnum)).
case(char_type(0'a, alpha)).
case(char_type("a", alpha)).
case(char_type(ab, alpha)).
case(char_type(a, foo)).
case(char_type(_, _)).
case(char_type(_, digit(5))).
case(char_type('7', digit(_))).
case(char_type(_, digit(_))).
case(char_type(_, digit)).
case(char_type(f, xdigit(_))).
case(char_type(_, xdigit(11))).
case(char_type(_, upper(a))).
case(char_type('A', upper(_))).
case(char_type(a, upper(_))).
case(char_type(_, lower('A'))).
case(char_type(a, lower(_))).
case(char_type(_, to_lower(a))).
case(char_type(_, to_lower('A'))).
case(char_type(a, to_lower(_))).
case(char_type('A', to_lower(_))).
case(char_type(_, to_upper(a))).
case(char_type(_, to_upper('A'))).
case(char_type(a, to_upper(_))).
case(char_type('A', to_upper(_))).
case(char_type('1', to_lower(_))).
case(char_type(_, to_lower('1'))).
case(char_type(a, to_lower(a))).
case(char_type('A', to_lower(a))).
case(char_type(a, to_lower('A'))).
case(char_type(a, to_upper('A'))).
case(char_type('A', to_upper(a))).
case(char_type(_, upper)).
case(char_type(_, upper(_))).
case(code_type(-1, end_of_file)).
case(code_type(-2, alpha)).
case(code_type(a, alpha)).
case(code_type(0'A, upper(_))).
case(code_type(_, upper(a))).
case(code_type(0'A, upper(a))).
case(code_type(_, digit(5))).
case(code_type(0'a, to_upper(_))).
case(char_type(a, code(_))).
case(char_type(_, code(97))).
case(char_type(_, digit(a))).
case(char_type(_, white)).
case(char_type(_, paren)).
case(char_type(_, end_of_line)).
case(char_type(_, newline)).
case(char_type(a, width(_))).
case(char_type(f(x), alpha)).
case(char_type(a, upper(1, 2))).
case(char_type('5', digit(a))).
case(char_type('A', upper(f(x)))).
case(char_type(end_of_file, end_of_file)).

case(split_string("a, ,b", ",", " ", _)).
case(split_string("a, b", ", ", " ", _)).
case(split_string("a ,b", ", ", " ", _)).
case(split_string("a b.", ". ", " ", _)).
case(split_string("a,_ b", ", ", "_ ", _)).
