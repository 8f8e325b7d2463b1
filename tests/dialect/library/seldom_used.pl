% Dates, findnsols/4 and the other seldom-used built-ins that the library supplies.
:- include('../cases').

base_name(File, Options, Base) :- absolute_file_name(File, Path, Options), file_base_name(Path, Base).
pair(a, 1).
pair(b, N) :- pair(a, N).

case(stamp_date_time(1700000000.5, _, 'UTC')).
case(stamp_date_time(951782400, _, 'UTC')).
case(stamp_date_time(4107542399, _, 0)).
case(stamp_date_time(-1, _, 3600)).
case(stamp_date_time(0, _, _)).
case(date_time_stamp(date(2023, 14, 35, 25, 0, 0.5, 3600, -, -), _)).
case(date_time_stamp(date(1900, 3, 1, 0, 0, 0, 0, -, -), _)).
case(findall(K-V, date_time_value(K, date(2024, 2, 29, 3, 4, 5.0, 0, 'UTC', -), V), _)).
case(day_of_the_week(date(2023, 11, 5), _)).
case(day_of_the_year(date(2024, 3, 1), _)).
case(format_time(atom(_), '%a %A %b %B|%c|%C %d %D %e %F %h %j', date(2023, 11, 5, 4, 53, 20.25, 0, -, -))).
case(format_time(atom(_), '%H %I %k %l %M %p %P %r %R %S %f %u %w %y %%', date(2023, 1, 15, 0, 3, 2.5, 0, -, -))).
case(format_time(atom(_), '%T %z', date(2024, 2, 29, 13, 4, 5.0, -19800, -, -))).
case(format_time(atom(_), '%Q', 0)).

case(findnsols(2, X, between(1, 4, X), _)).
case(findnsols(5, X, between(1, 12, X), _)).
case(findnsols(2, X, (member(X, [a,b]) ; fail), _)).
case(findnsols(2, X, member(X, [a,b,c]), _, _)).
case(findnsols(2, _, fail, _)).
case(findnsols(0, X, member(X, [a]), _)).
case(once(findnsols(3, X, between(1, inf, X), _))).

case(@(pair(a, _), user)).
case(with_mutex(lock, member(_, [a,b]))).
case(tokenize_atom('It\'s 3.5 or -2, a_b x1 1x (ok)? 4. Café 1+2', _)).
case(get_string_code(2, "abc", _)).
case(get_string_code(0, "a", _)).
case(sub_atom_icasechk(aBcb, _, b)).
case(var_number('$VAR'(1), _)).
case(write_length(f('A'), _, [quoted(true)])).
case(nth_integer_root_and_remainder(2, 99, _, _)).
case(nth_integer_root_and_remainder(2, 100000000000000000000000000000000000000, _, _)).
case(nth_integer_root_and_remainder(3, -30, _, _)).
case(nth_integer_root_and_remainder(2, -30, _, _)).
case((copy_predicate_clauses(pair/2, twin/2), findall(K-V, twin(K, V), _))).
case(base_name(lists, [extensions([txt, pl]), access(read)], _)).
case(base_name(cases, [relative_to('..'), file_type(prolog), access(exist)], _)).
case(base_name('new.txt', [], _)).
case(base_name(missing, [access(read)], _)).
case(base_name(missing, [access(read), file_errors(fail)], _)).
