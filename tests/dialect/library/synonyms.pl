% Names from older Prologs that courses still teach.
:- include('../cases').

:- mode(small(+)).
small(X) :- X < 3.

case(concat(a, b, _)).
case(concat(_, _, ab)).
case(concat(a, 1, _)).
case(concat_atom([a,1,"s"], _)).
case(concat_atom([a,b], ', ', _)).
case(concat_atom(_, ',', 'a,b')).
case(string_to_list("ab", _)).
case(string_to_list(_, [0'a,0'b])).
case(string_to_list(abc, _)).
case(string_to_atom("ab", _)).
case(string_to_atom(_, ab)).
case(substring("hello", 2, 3, _)).
case(checklist(small, [1,2])).
case(checklist(small, [1,4])).
case(sublist(small, [1,4,2], _)).
case(apply(plus(1), [2,_])).
case(apply(small(1), [])).
case(apply(small, foo)).
case(apply(_, [a])).
case(otherwise).
case(merge([a,c], [a,b], _)).
case(merge([1], [1.0], _)).
case(merge_set([a,c], [a,b], _)).
case(proper_list([a])).
case(proper_list([a|_])).
case(free_variables(f(X, _, X), _)).
case(sformat(_, "~w-~w", [a,b])).
case(sformat(_, "plain")).
case(write_ln('a b')).
case(displayq('a b'+1)).
case(flush).
case('C'([a,b], _, _)).
case(feature(bounded, _)).
case(prolog_flag(bounded, _)).
case(on_exception(oops(_), raise_exception(oops(1)), true)).
case(simple(a)).
case(simple(_)).
case(simple(f(x))).
case(genarg(_, f(a,b), _)).
case(abs(-3, _)).
case(sqrt(4, _)).
case(pow(2, 3, _)).
case(floor(2.5, _)).
case(ceiling(2.5, _)).
case(round(2.5, _)).
case(sign(-2, _)).
case(log(1, _)).
case(log10(100, _)).
case(sin(0, _)).
case(cos(0, _)).
case(atan2(0, 1, _)).
case(atom_char(a, _)).
case(is_digit(0'1)).
case(is_digit(a)).
case(is_digit('1')).
case(is_digit(0'f, 16, _)).
case(is_digit(_, 10, 7)).
case(is_alpha(0'_)).
case(is_alpha(0'1)).
case(is_alnum(0'_)).
case(is_upper(0'A)).
case(is_lower(0'A)).
case(is_space(0' )).
case(is_punct(0',)).
case(is_period(0'?)).
case(is_endline(10)).
case(is_newline(13)).
case(is_paren(0'(, _)).
case(to_lower(0'A, _)).
case(to_lower(0'a, _)).
case(to_upper(0'a, _)).
case(to_upper(0'1, _)).
case(upper_lower(0'A, _)).
case(upper_lower(_, 0'a)).
case(upper_lower(0'a, _)).

case(writef('plain\n')).
case(writef('%w and %w', [a,'B c'])).
case(writef("%w!", ["text"])).
case(writef('%d %p %w', ['a b'+1, 'a b', 'a b'+1])).
case(writef('%s', [`codes`])).
case(writef('%s', ["text"])).
case(writef('%n', [65])).
case(writef('%r|', [ab, 3])).
case(writef('[%5l][%5r][%5c][%6c][%2l]', [ab,ab,ab,ab,long])).
case(writef('[%5L][%5R][%5C]', [ab,f(x),1.5])).
case(writef('a\\nb\\lc\\td\\\\e\\%f\\65\\g\\101x')).
case(writef('100% %z %w')).
case(writef('%w %w', [a])).
case(writef('%w', [a,b])).
case(writef('%w', a)).
case(writef('a%fb')).
case(writef('%q', ['A'])).
case(writef([0'h,0'i])).
case(writef([h,i])).
case(swritef(_, '%w+%w', [1,2])).
case(swritef(_, 'x')).
