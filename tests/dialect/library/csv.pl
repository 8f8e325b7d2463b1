% library(csv).
:- use_module(library(csv)).
:- include('../cases').

% The grammar and the reader of streams must agree.
rows(Text, Options, Rows) :-
    string_codes(Text, Codes),
    once(phrase(csv(Rows, Options), Codes)),
    setup_call_cleanup(open_string(Text, Stream), once(csv_read_stream(Stream, Read, Options)), close(Stream)),
    Read == Rows.

text(Rows, Options, Text) :-
    once(phrase(csv(Rows, Options), Codes)),
    string_codes(Text, Codes).

with_file(Extension, Rows, File, Goal) :-
    tmp_file(rows, Base),
    file_name_extension(Base, Extension, File),
    setup_call_cleanup(csv_write_file(File, Rows), once(Goal), delete_file(File)).

saved(Extension, Rows, Read) :- with_file(Extension, Rows, File, csv_read_file(File, Read)).
first_line(Extension, Rows, Line) :-
    with_file(Extension, Rows, File, read_file_to_string(File, Text, [])),
    split_string(Text, "\n", "\r", [Line|_]).
numbered(Rows, Read) :- with_file(csv, Rows, File, findall(N-Row, csv_read_file_row(File, Row, [line(N)]), Read)).
one_by_one(Text, [First, Second]) :-
    csv_options(Format, [functor(r)]),
    open_string(Text, Stream),
    once(csv_read_row(Stream, First, Format)),
    once(csv_read_row(Stream, Second, Format)).

case(rows("a,b\n1,2.5\n", [], _)).
case(rows("a,b\r\nc,", [], _)).
case(rows("", [], _)).
case(rows("a\n\nb\n", [], _)).
case(rows("a,b\nc\n", [], _)).
case(rows("a,b\nc\n", [match_arity(false)], _)).
case(rows("a,b\n", [arity(3)], _)).
case(rows(" a , 1 \n", [], _)).
case(rows(" a , 1 \n", [strip(true)], _)).
case(rows("\"a\"\"b\",\"1\",\"x,\ny\"\n", [], _)).
case(rows("\"a,b\"\n", [ignore_quotes(true)], _)).
case(rows("\"a\"b,c\n", [], _)).
case(rows("0x1A,1e3,+1,-1,007,1.,-\n", [], _)).
case(rows("a;1\n", [separator(0';), convert(false), functor(f)], _)).
case(rows("a,B\n", [case(up)], _)).
case(rows("a,B\n", [case(down)], _)).
case(rows("#x\n\na\n#y\n", [skip_header(#)], _)).
case(text([row(a, 1, 'b,c', 'd"e', ' x', '', 'l\nm', 1.5)], [], _)).
case(text([row(a, 'b;c', 'b,c'), row(d)], [separator(0';)], _)).
case(saved(csv, [row('a,b', 1), row('say "hi"', 2.5)], _)).
case(saved(tsv, [row('a,b', 1)], _)).
case(first_line(tsv, [row(a, 1)], _)).
case(numbered([row(a), row(b)], _)).
case(one_by_one("a,1\n", _)).
