% Opening, closing, choosing and inspecting streams.

% reading(+Text, +Options, -Stream, :Goal): runs Goal with a stream that reads a file holding Text.
reading(Text, Options, Stream, Goal) :-
    with_file(Text, File, setup_call_cleanup(open(File, read, Stream, Options), Goal, close(Stream))).

with_file(Text, File, Goal) :-
    tmp_file(streams, File),
    setup_call_cleanup(save(File, write, [], Text), once(Goal), delete_file(File)).

save(File, Mode, Options, Text) :- open(File, Mode, Out, Options), format(Out, "~s", [Text]), close(Out).

% with_bytes(+Bytes, -Text): Text is what a file of Bytes reads as.
with_bytes(Bytes, Text) :-
    with_file("", File, (save(File, write, [type(binary)], Bytes), read_file_to_string(File, Text, []))).

bytes_written(Options, Text, Bytes) :-
    with_file("", File, (save(File, write, Options, Text), read_file_to_codes(File, Bytes, [type(binary)]))).

:- begin_tests(opening).

test(append_keeps_the_text, Text == "abcd") :-
    with_file("ab", File, (save(File, append, [], "cd"), read_file_to_string(File, Text, []))).
test(update_writes_over_the_start, Text == "xbc") :-
    with_file("abc", File, (save(File, update, [], "x"), read_file_to_string(File, Text, []))).
test(write_empties_the_file, Text == "x") :-
    with_file("abc", File, (save(File, write, [], "x"), read_file_to_string(File, Text, []))).
test(an_alias_names_the_stream, Char == a) :- reading("a", [alias(data)], _, get_char(data, Char)).
test(an_alias_ends_with_its_stream, error(existence_error(stream, data))) :-
    reading("a", [alias(data)], _, true), get_char(data, _).
test(an_alias_is_not_taken_twice, error(permission_error(open, source_sink, alias(user_input)))) :-
    reading("", [alias(user_input)], _, true).
test(a_closed_stream_stays_closed, error(existence_error(stream, _))) :-
    open_string("a", Old), close(Old), reading("b", [], _, get_char(Old, _)).
test(force_closes_quietly) :- open_string("a", In), close(In), close(In, [force(true)]).
test(standard_streams_stay_open) :- close(user_input), close(user_error), is_stream(user_input), is_stream(user_error).
test(closing_the_current_input_goes_back_to_the_user) :-
    open_string("a", In), set_input(In), close(In), current_input(Now), stream_property(Now, alias(user_input)).
test(a_null_stream_counts_what_it_discards, Count == 3) :-
    open_null_stream(Out), write(Out, abc), character_count(Out, Count), close(Out).

test(mistakes, [forall(mistake(Goal, Expected)), true(subsumes_term(Expected, Formal))]) :-
    catch((Goal, Formal = none), error(Formal, _), true).

mistake(open(_, read, _), instantiation_error).
mistake(open(f, _, _), instantiation_error).
mistake(open(f, read, _, _), instantiation_error).
mistake(open(f, read, _, [_]), instantiation_error).
mistake(open(f, read, _, [type(_)]), instantiation_error).
mistake(open(f, 1, _), type_error(atom, 1)).
mistake(open(f, red, _), domain_error(io_mode, red)).
mistake(open(f, read, s), uninstantiation_error(s)).
mistake(open(f(x), read, _), type_error(text, f(x))).
mistake(open(f, read, _, foo), type_error(list, foo)).
mistake(open(f, read, _, [foo]), domain_error(stream_option, foo)).
mistake(open(f, read, _, [type(x)]), domain_error(stream_option, type(x))).
mistake(open('no such file', read, _), existence_error(source_sink, 'no such file')).
mistake(open('no such folder/f', write, _), existence_error(source_sink, 'no such folder/f')).
mistake(open('.', read, _), permission_error(open, source_sink, '.')).
mistake(close(_), instantiation_error).
mistake(close(foo), existence_error(stream, foo)).
mistake(close(1), domain_error(stream_or_alias, 1)).
mistake(close(user_input, [foo]), domain_error(close_option, foo)).
mistake(current_input(foo), domain_error(stream, foo)).
mistake(set_input(user_output), permission_error(input, stream, user_output)).
mistake(set_output(user_input), permission_error(output, stream, user_input)).
mistake(flush_output(user_input), permission_error(output, stream, user_input)).
mistake(stream_property(foo, _), domain_error(stream, foo)).
mistake(set_stream(user_output, foo(x)), domain_error(stream_property, foo(x))).
mistake(set_stream(user_output, alias(user_input)), permission_error(input, stream, user_output)).
mistake(set_stream_position(user_input, _), instantiation_error).
mistake(set_stream_position(user_input, foo), domain_error(stream_position, foo)).
mistake((stream_property(user_input, position(P)), set_stream_position(user_input, P)),
        permission_error(reposition, stream, user_input)).
mistake(get_char(_, _), instantiation_error).
mistake(get_char(user_output, _), permission_error(input, stream, user_output)).
mistake(get_byte(256), type_error(in_byte, 256)).
mistake(get_byte(user_input, _), permission_error(input, text_stream, user_input)).
mistake(put_char(_), instantiation_error).
mistake(put_char(user_input, a), permission_error(output, stream, user_input)).
mistake(put_char(ab), type_error(character, ab)).
mistake(peek_code(-2), type_error(character, -2)).
mistake(put_byte(256), type_error(byte, 256)).
mistake(put_byte(1), permission_error(output, text_stream, _)).
mistake(nl(_), instantiation_error).
mistake(tab(a), type_error(evaluable, a/0)).
mistake(tab(1.0), type_error(integer, 1.0)).
mistake(see('no such file'), existence_error(source_sink, 'no such file')).
mistake(with_output_to(foo(_), true), type_error(output, foo(_))).
mistake(shell(ls), permission_error(execute, shell_command, ls)).

test(iso_mistakes, [ forall(iso_mistake(Goal, Expected)), setup(set_prolog_flag(iso, true)),
                     cleanup(set_prolog_flag(iso, false)), true(subsumes_term(Expected, Formal)) ]) :-
    catch((Goal, Formal = none), error(Formal, _), true).

iso_mistake(open(f(x), read, _), domain_error(source_sink, f(x))).
iso_mistake(open(f, read, _, [foo(x)]), domain_error(stream_option, foo(x))).
iso_mistake(stream_property(_, foo), domain_error(stream_property, foo)).
iso_mistake(get_char(1), type_error(in_character, 1)).
iso_mistake(peek_char(ab), type_error(in_character, ab)).
iso_mistake(get_code(a), type_error(integer, a)).
iso_mistake(peek_code(-2), representation_error(in_character_code)).
iso_mistake(put_char(1), type_error(character, 1)).
iso_mistake(put_code(a), type_error(integer, a)).
iso_mistake(put_code(-1), representation_error(character_code)).
iso_mistake(reading("a", [type(binary)], In, get_char(In, _)), permission_error(input, binary_stream, _)).

:- end_tests(opening).

:- begin_tests(characters).

test(peeking_reads_nothing, Seen == [a, 0'a, a, 0'é, end_of_file, -1]) :-
    Seen = [A, B, C, D, E, F],
    reading("aé", [], In,
            (peek_char(In, A), peek_code(In, B), get_char(In, C), get_code(In, D), peek_char(In, E), get_code(In, F))).
test(a_character_that_does_not_match_is_still_read, Next == b) :-
    reading("ab", [], In, (\+ get_char(In, x), get_char(In, Next))).
test(every_byte_comes_back, Back == Bytes) :-
    numlist(0, 255, Bytes),
    with_file("", File, ( open(File, write, Out, [type(binary)]), maplist(put_byte(Out), Bytes), close(Out),
                          open(File, read, In, [type(binary)]), peek_byte(In, 0), same_length(Bytes, Back),
                          maplist(get_byte(In), Back), get_byte(In, -1), close(In) )).
test(the_end_can_be_read_again, Ends == [end_of_file, end_of_file]) :-
    Ends = [A, B], reading("", [], In, (get_char(In, A), get_char(In, B))).
test(eof_action_error_refuses_a_second_end, error(permission_error(input, past_end_of_stream, _))) :-
    reading("", [eof_action(error)], In, (peek_char(In, _), get_char(In, end_of_file), get_char(In, _))).
test(eof_action_error_applies_to_terms, error(permission_error(input, past_end_of_stream, _))) :-
    reading("a. % done\n", [eof_action(error)], In, (read(In, a), read(In, end_of_file), read(In, _))).
test(eof_action_reset_sees_a_file_grow, Char == z) :-
    with_file("", File, ( open(File, read, In, [eof_action(reset)]), get_char(In, end_of_file),
                          save(File, append, [], "z"), get_char(In, Char), close(In) )).
test(the_end_is_not_then_at_then_past, States == [not, at, past]) :-
    reading("a", [], In,
            findall(S, (between(1, 3, _), stream_property(In, end_of_stream(S)), get_char(In, _)), States)).
test(at_end_of_stream) :- reading("a", [], In, (\+ at_end_of_stream(In), get_char(In, _), at_end_of_stream(In))).
test(fields_lose_their_pad, Fields == [44-"a b", 10-"c", -1-""]) :-
    open_string(" a b ,c\n", In),
    findall(C-S, (between(1, 3, _), read_string(In, ",\n", " ", C, S)), Fields), close(In).
test(strings_by_length, Read == ["ab", "a", "", 2-"bc"]) :-
    Read = [A, B, C, N-D], open_string("abc", In),
    peek_string(In, 2, A), read_string(In, 1, B), read_string(In, 0, C), read_string(In, N, D), close(In).
test(lines, Lines == ["ab", "", "c", end_of_file]) :-
    open_string("ab\r\n\nc", In), findall(L, (between(1, 4, _), read_line_to_string(In, L)), Lines), close(In).
test(lines_into_one_list, Codes == `a\nb`) :-
    open_string("a\nb", In), read_line_to_codes(In, Codes, Tail), read_line_to_codes(In, Tail, _), close(In).
test(a_term_longer_than_the_buffer, Back == [List, next]) :-
    numlist(1, 30000, List), format(string(Text), "~w. next.", [List]),
    with_file(Text, File, read_file_to_terms(File, Back, [])).
test(a_character_across_two_buffers, Back == Text) :-
    format(string(Text), "~*c€€", [65535, 0'a]), with_file(Text, File, read_file_to_string(File, Back, [])).
test(old_ways_to_put, Text == "abc  d") :-
    with_output_to(string(Text), (put_code(a), put_char(98), put("c"), tab(1 + 1), tab(-1), put([100]))).
test(copying, Text == "a\nb") :-
    open_string("a\nb", In), with_output_to(string(Text), (current_output(Out), copy_stream_data(In, Out))), close(In).

:- end_tests(characters).

:- begin_tests(encodings).

test(saved_any_way, [forall(saved(Bytes)), Text == "é\nb"]) :- with_bytes(Bytes, Text).

saved([0xC3, 0xA9, 10, 0'b]).
saved([0xEF, 0xBB, 0xBF, 0xC3, 0xA9, 13, 10, 0'b]).
saved([0xE9, 13, 0'b]).
saved([0xFF, 0xFE, 0xE9, 0, 13, 0, 10, 0, 0'b, 0]).
saved([0xFE, 0xFF, 0, 0xE9, 0, 10, 0, 0'b]).

test(posix_newlines_keep_returns, Text == "a\r\n") :- reading("a\r\n", [newline(posix)], In, read_string(In, _, Text)).
test(latin_1, Bytes == [0xE9]) :- bytes_written([encoding(iso_latin_1)], "é", Bytes).
test(what_latin_1_lacks_is_escaped, Bytes == `\\x20AC\\`) :- bytes_written([encoding(iso_latin_1)], "€", Bytes).
test(bytes_have_no_encoding, Bytes == [0xE9]) :- bytes_written([type(binary), encoding(utf8)], "é", Bytes).
test(utf_16, Bytes == [0x20, 0xAC]) :- bytes_written([encoding(utf16be)], "€", Bytes).

test(code_page, Bytes == [0xE4, 0xE0]) :- bytes_written([encoding(cp1251)], "да", Bytes).
test(dos_newlines, Bytes == `a\r\n`) :- bytes_written([newline(dos)], "a\n", Bytes).
test(mark, Bytes == [0xFF, 0xFE, 0'a, 0]) :- bytes_written([bom(true), encoding(utf16le)], "a", Bytes).
test(mark_kept, Text == "\xFEFF\a") :- reading("\xFEFF\a", [bom(false)], In, read_string(In, _, Text)).
test(late_old_byte, Last == "café au lait") :-
    format(codes(Bytes), "~*c café au lait", [70000, 0'a]), with_bytes(Bytes, Text), sub_string(Text, _, 12, 0, Last).

:- end_tests(encodings).

:- begin_tests(patterns).

test(matching, [forall(pattern(Pattern, Expected)), Names == Expected]) :-
    (   exists_directory(wild)
    ->  true
    ;   make_directory(wild),
        forall(member(File, ['wild/b.pl', 'wild/a.pl', 'wild/c.pro', 'wild/.d.pl']), (tell(File), told))
    ),
    expand_file_name(Pattern, Names).

pattern('wild/*.pl', ['wild/a.pl', 'wild/b.pl']).
pattern('./w?ld/[b-c].{pl,pro}', ['./wild/b.pl', './wild/c.pro']).
pattern('wild/{a,z}.pl', ['wild/a.pl']).
pattern('wild/*.txt', []).
pattern('plain.pl', ['plain.pl']).

test(unset_variable, error(existence_error(variable, 'NO_SUCH_NAME'))) :- expand_file_name('$NO_SUCH_NAME/a', _).

:- end_tests(patterns).

:- begin_tests(positions).

test(counts, Counts == [2, 1, 4, 6]) :-
    Counts = [Line, Column, Chars, Bytes],
    reading("éb\r\ncd", [], In, ( read_string(In, 4, _), line_count(In, Line), line_position(In, Column),
                                  character_count(In, Chars), byte_count(In, Bytes) )).
test(going_back_reads_the_same_term, Again-Line == two(é)-2) :-
    reading("one(é).\r\ntwo(é).\r\n", [], In,
            ( read(In, _), stream_property(In, position(P)), read(In, _), read(In, end_of_file),
              set_stream_position(In, P), read(In, Again), line_count(In, Line) )).
test(going_back_to_write, Text == "axc") :-
    with_file("", File, ( open(File, write, Out), write(Out, a), stream_property(Out, position(P)), write(Out, bc),
                          set_stream_position(Out, P), write(Out, x), close(Out),
                          read_file_to_string(File, Text, []) )).
test(seeking, Found == [3-d, 1-b]) :-
    Found = [A-X, B-Y],
    reading("abcd", [], In, (seek(In, -1, eof, A), get_char(In, X), seek(In, -3, current, B), get_char(In, Y))).
test(position_data, Line == 2) :-
    open_string("a\nb", In), read_line_to_string(In, _), stream_property(In, position(P)), close(In),
    stream_position_data(line_count, P, Line).
test(properties_of_a_file) :-
    reading("a", [alias(data)], In,
            forall(member(P, [mode(read), input, alias(data), eof_action(eof_code), reposition(true), type(text)]),
                   stream_property(In, P))).
test(streams_by_property, all(Alias == [user_input])) :- stream_property(S, input), stream_property(S, alias(Alias)).

:- end_tests(positions).

:- begin_tests(switching).

test(see_carries_on_where_it_left_off, Chars == [a, b, user]) :-
    Chars = [A, B, Now],
    with_file("ab", File, (see(File), get_char(A), see(user), see(File), get_char(B), seen, seeing(Now))).
test(seen_goes_back_to_the_file_before, Char == a) :-
    with_file("a", First, with_file("b", Second, (see(First), see(Second), seen, get_char(Char), seen))).
test(tell_then_append, Text == "ab") :-
    with_file("old", File, ( telling(Old), tell(File), write(a), told, append(File), write(b), told, tell(Old),
                             read_file_to_string(File, Text, []) )).
test(captures_nest, Outer-Inner == ac-b) :-
    with_output_to(atom(Outer), (write(a), with_output_to(atom(Inner), write(b)), write(c))).
test(a_capture_runs_its_goal_once, all(Text == ['1'])) :- with_output_to(atom(Text), (between(1, 3, N), write(N))).
test(failure_ends_a_capture, Text == b) :-
    with_output_to(atom(Text), (\+ with_output_to(atom(_), (write(a), fail)), write(b))).
test(an_exception_ends_a_capture, Text == b) :-
    with_output_to(atom(Text), catch(with_output_to(atom(_), (write(a), throw(ball))), ball, write(b))).
test(an_exception_inside_a_capture_does_not, Text == ab) :-
    with_output_to(atom(Text), (write(a), catch(throw(ball), ball, write(b)))).
test(a_capture_restores_the_output_whatever_its_goal_chose, After == Before) :-
    current_output(Before), with_output_to(atom(_), set_output(user_error)), current_output(After).
test(a_capture_is_limited_by_memory, error(resource_error(_))) :- format(atom(_), "~*c", [1000000000000, 0'x]).
test(so_is_a_column, error(resource_error(_))) :- format("~t~1000000000000|").
test(so_are_digits, error(resource_error(_))) :- format("~1000000000000f", [1.0]).
test(a_long_tab_can_be_stopped, throws(time_limit_exceeded)) :-
    setup_call_cleanup(open_null_stream(Out), call_with_time_limit(0.02, tab(Out, 10 ** 15)), close(Out)).

:- end_tests(switching).

:- begin_tests(files).

test(a_file_comes_and_goes, Size == 3) :-
    with_file("abc", File,
              (exists_file(File), \+ exists_directory(File), access_file(File, read), size_file(File, Size))),
    \+ exists_file(File), \+ access_file(File, exist).
test(relative_names_start_in_the_working_directory, Names == ['.', '..', b]) :-
    tmp_file(folder, Folder), make_directory(Folder),
    setup_call_cleanup(working_directory(Old, Folder),
                       (save(a, write, [], ""), rename_file(a, b), directory_files(Folder, Names), delete_file(b)),
                       working_directory(_, Old)),
    delete_directory(Folder).
test(deleting_nothing, error(existence_error(file, 'no such file'))) :- delete_file('no such file').
test(parts_of_names, all(Parts == ['/a'-b, '.'-a, (/)-a, a-b, (/)-(/)])) :-
    member(Name, ['/a/b', a, '/a', 'a/b/', /]),
    file_directory_name(Name, Directory), file_base_name(Name, Base), Parts = Directory-Base.
test(extensions, Found == ['a/b.c', pl, 'a.b/c', '', 'a.pl', 'a.pl']) :-
    Found = [A, B, C, D, E, F],
    file_name_extension(A, B, 'a/b.c.pl'), file_name_extension(C, D, 'a.b/c'),
    file_name_extension(a, '.pl', E), file_name_extension('a.pl', pl, F), \+ file_name_extension(_, pl, 'a.c').
test(absolute_names_are_plain, Name == '/a/c') :- absolute_file_name('/a/./b/../c', Name).

:- end_tests(files).
