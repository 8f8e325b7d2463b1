% Comma-separated values, as in RFC 4180. A row is a term such as row(arad, 366).
%
% The options are read once, into csv(Separator, Quotes, Strip, Convert, Case, Functor, Arity, MatchArity).

:- module(csv,
          [ csv//1, csv//2, csv_read_file/2, csv_read_file/3, csv_read_stream/3, csv_read_file_row/3, csv_read_row/3,
            csv_options/2, csv_write_file/2, csv_write_file/3, csv_write_stream/3
          ]).

%!  csv_read_file(+File, -Rows) is det.
%   Rows has a term row(Field, ...) for each record of File. A field that looks like a number is one.

csv_read_file(File, Rows) :-
    csv_read_file(File, Rows, []).

%!  csv_read_file(+File, -Rows, +Options) is det.
%   As csv_read_file/2. The options are separator(Code), functor(Name), arity(N), case(up or down), skip_header(Start)
%   and those of open/4; and convert, strip, match_arity and ignore_quotes, each with true or false.

csv_read_file(File, Rows, Options) :-
    with_file(File, read, Options, Stream, Own, read_rows(Stream, Own, Read)),
    Rows = Read.

% Calls Goal while File is open. Own are the options that are not for open/4.
with_file(File, Mode, Options, Stream, Own, Goal) :-
    must_be(list, Options),
    partition(is_own, Options, Given, Others),
    ( file_name_extension(_, tsv, File) -> append(Given, [separator(0'\t)], Own) ; Own = Given ),
    setup_call_cleanup(open(File, Mode, Stream, Others), Goal, close(Stream)).

is_own(Option) :-
    must_be(compound, Option),
    known_options(Known),
    \+ \+ ( member(Pattern, Known), option(Pattern, [Option]) ).

known_options([ separator(_), ignore_quotes(_), strip(_), convert(_), case(_), functor(_), arity(_), match_arity(_),
                skip_header(_)
              ]).

check_options(Predicate, Options) :-
    known_options(Known),
    '$check_options'(Predicate, Options, Known).

%!  csv_read_stream(+Stream, -Rows, +Options) is det.
%   As csv_read_file/3, for the rest of Stream.

csv_read_stream(Stream, Rows, Options) :-
    check_options(csv_read_stream/3, Options),
    read_rows(Stream, Options, Read),
    Rows = Read.

read_rows(Stream, Options, Rows) :-
    format_of(Options, Format),
    skip_header(Stream, Options),
    remaining_rows(Stream, Format, Rows).

remaining_rows(Stream, Format, Rows) :-
    csv_read_row(Stream, Row, Format),
    (   Row == end_of_file
    ->  Rows = []
    ;   Rows = [Row|Later],
        remaining_rows(Stream, Format, Later)
    ).

skip_header(Stream, Options) :-
    (   option(skip_header(Start), Options)
    ->  skip_lines(Stream, Start),
        skip_lines(Stream, "\n")
    ;   true
    ).

skip_lines(Stream, Start) :-
    string_length(Start, Length),
    peek_string(Stream, Length, Next),
    (   Next \== "",
        atom_string(Start, Next)
    ->  read_line_to_string(Stream, _),
        skip_lines(Stream, Start)
    ;   true
    ).

%!  csv_read_file_row(+File, -Row, +Options) is nondet.
%   Row is each row of File in turn. With the option line(N), N is its number.

csv_read_file_row(File, Row, Options) :-
    select_option(line(Number), Options, Others, _),
    with_file(File, read, Others, Stream, Own, each_row(Stream, Own, Number, Row)).

each_row(Stream, Options, Number, Row) :-
    format_of(Options, Format),
    skip_header(Stream, Options),
    between(1, inf, Count),
    csv_read_row(Stream, Read, Format),
    ( Read == end_of_file -> !, fail ; Number-Row = Count-Read ).

%!  csv_options(-Format, +Options) is det.
%   Format stands for Options in calls of csv_read_row/3.

csv_options(Format, Options) :-
    known_options(Known),
    selectchk(skip_header(_), Known, ForRows),
    '$check_options'(csv_options/2, Options, ForRows),
    format_of(Options, Format).

format_of(Options, csv(Separator, Quotes, Strip, Convert, Case, Functor, Arity, MatchArity)) :-
    setting(separator(Separator), Options, 0',, nonneg),
    setting(ignore_quotes(IgnoreQuotes), Options, false, boolean),
    ( IgnoreQuotes == true -> Quotes = false ; Quotes = true ),
    setting(strip(Strip), Options, false, boolean),
    setting(convert(Convert), Options, true, boolean),
    setting(case(Case), Options, preserve, oneof([preserve, up, down])),
    setting(functor(Functor), Options, row, atom),
    setting(match_arity(MatchArity), Options, true, boolean),
    option(arity(Arity), Options, _),
    ( var(Arity) -> true ; must_be(nonneg, Arity) ).

setting(Option, Options, Default, Type) :-
    option(Option, Options, Default),
    arg(1, Option, Value),
    must_be(Type, Value).

%!  csv_read_row(+Stream, -Row, +Format) is det.
%   Row is the next row of Stream, or end_of_file. Format comes from csv_options/2.

csv_read_row(Stream, Row, Format) :-
    ( subsumes_term(csv(_, _, _, _, _, _, _, _), Format) -> true ; type_error(csv_options, Format) ),
    line_count(Stream, Line),
    (   peek_code(Stream, -1)
    ->  Row = end_of_file
    ;   record_codes(Stream, Format, start, Codes),
        fields(Format, Fields, Codes, [])
    ->  row(Fields, Format, Line, Row)
    ;   format(atom(Reason), 'the row on line ~d has a quoted field that does not end at its closing quote', [Line]),
        throw(error(syntax_error(csv_quotes), context(_, Reason)))
    ).

% The lines of one record. There are several if a line ends inside quotes.
record_codes(Stream, Format, State, Codes) :-
    read_line_to_codes(Stream, Line, []),
    Line \== [],
    Format = csv(Separator, Quotes, _, _, _, _, _, _),
    (   Quotes == true,
        ( State == quoted -> true ; memberchk(0'", Line) ),
        foldl(scan(Separator), Line, State, After),
        After == quoted
    ->  append(Line, Rest, Codes),
        record_codes(Stream, Format, quoted, Rest)
    ;   Codes = Line
    ).

% A quote opens a field at its start. It also does just after a closing one, as the two stand for a quote.
scan(Separator, Code, Before, After) :-
    (   Before == quoted
    ->  ( Code == 0'" -> After = start ; After = quoted )
    ;   Code == 0'",
        Before == start
    ->  After = quoted
    ;   Code == Separator
    ->  After = start
    ;   After = plain
    ).


% The grammar

%!  csv(?Rows)// is semidet.
%   The text of Rows, which is written if they are ground, and otherwise read.

csv(Rows) -->
    csv(Rows, []).

%!  csv(?Rows, +Options)// is semidet.
%   As csv//1, with the options of csv_read_file/3.

csv(Rows, Options) -->
    { check_options(csv//2, Options),
      format_of(Options, Format)
    },
    (   { ground(Rows) }
    ->  { with_output_to(codes(Codes), ( current_output(Stream), write_rows(Stream, Rows, Options) )) },
        Codes
    ;   (   { option(skip_header(Start), Options) }
        ->  { atom_codes(Start, StartCodes) },
            lines_starting(StartCodes),
            empty_lines
        ;   []
        ),
        rows(Format, Read),
        { Rows = Read }
    ).

lines_starting(Start) -->
    ( \+ end_of_text, Start -> plain(none, _), end_of_row, lines_starting(Start) ; [] ).

empty_lines -->
    ( \+ end_of_text, end_of_row -> empty_lines ; [] ).

rows(Format, Rows) -->
    (   end_of_text
    ->  { Rows = [] }
    ;   fields(Format, Fields),
        { row(Fields, Format, _, Row), Rows = [Row|Later] },
        rows(Format, Later)
    ).

end_of_text([], []).

end_of_row --> ( "\r\n" -> [] ; "\n" -> [] ; "\r" -> [] ; end_of_text ).

fields(Format, [Field|Fields]) -->
    { Format = csv(Separator, Quotes, Strip, _, _, _, _, _) },
    (   { Quotes == true },
        "\""
    ->  quoted(Codes)
    ;   plain(Separator, Written),
        { Strip == true -> split_string(Written, "", " \t", [Text]), string_codes(Text, Codes) ; Codes = Written }
    ),
    { field(Codes, Format, Field) },
    ( [Separator] -> fields(Format, Fields) ; end_of_row, { Fields = [] } ).

quoted(Codes) -->
    (   "\"\""
    ->  { Codes = [0'"|Others] },
        quoted(Others)
    ;   "\""
    ->  { Codes = [] }
    ;   [Code],
        { Codes = [Code|Others] },
        quoted(Others)
    ).

plain(Separator, Codes) -->
    (   [Code],
        { Code \== Separator, Code \== 0'\n, Code \== 0'\r }
    ->  { Codes = [Code|Others] },
        plain(Separator, Others)
    ;   { Codes = [] }
    ).

field(Codes, csv(_, _, _, Convert, Case, _, _, _), Field) :-
    atom_codes(Atom, Codes),
    (   Convert == true,
        atom_number(Atom, Number)
    ->  Field = Number
    ;   in_case(Case, Atom, Field)
    ).

in_case(preserve, Atom, Atom).
in_case(up, Atom, Upper) :- upcase_atom(Atom, Upper).
in_case(down, Atom, Lower) :- downcase_atom(Atom, Lower).

% The first row settles the arity, unless an option has.
row(Fields, csv(_, _, _, _, _, Functor, Arity, MatchArity), Line, Row) :-
    length(Fields, Count),
    (   ( Arity = Count ; MatchArity == false )
    ->  Row =.. [Functor|Fields]
    ;   ( var(Line) -> Where = '' ; format(atom(Where), 'see line ~d; ', [Line]) ),
        atom_concat(Where, 'the option match_arity(false) allows rows of any length', Reason),
        throw(error(domain_error(row_arity(Arity), Count), context(_, Reason)))
    ).


% Writing

%!  csv_write_file(+File, +Rows) is det.
%   Writes Rows to File, quoting the fields that need it.

csv_write_file(File, Rows) :-
    csv_write_file(File, Rows, []).

%!  csv_write_file(+File, +Rows, +Options) is det.
%   As csv_write_file/2, with the option separator(Code) and those of open/4.

csv_write_file(File, Rows, Options) :-
    must_be(list, Rows),
    maplist(row_fields, Rows, _),           % before an earlier file is overwritten
    with_file(File, write, Options, Stream, Own, write_rows(Stream, Rows, Own)).

%!  csv_write_stream(+Stream, +Rows, +Options) is det.
%   As csv_write_file/3, to Stream.

csv_write_stream(Stream, Rows, Options) :-
    check_options(csv_write_stream/3, Options),
    write_rows(Stream, Rows, Options).

write_rows(Stream, Rows, Options) :-
    must_be(list, Rows),
    setting(separator(Code), Options, 0',, nonneg),
    char_code(Separator, Code),
    forall(member(Row, Rows), write_row(Stream, Separator, Row)).

write_row(Stream, Separator, Row) :-
    row_fields(Row, Fields),
    maplist(field_text(Separator), Fields, Texts),
    atomic_list_concat(Texts, Separator, Line),
    format(Stream, '~w\r\n', [Line]).

row_fields(Row, Fields) :-
    must_be(compound, Row),
    compound_name_arguments(Row, _, Fields),
    maplist(must_be(atomic), Fields).

field_text(Separator, Field, Text) :-
    format(atom(Written), '~w', [Field]),
    (   member(Special, [Separator, '"', '\n', '\r']),
        sub_atom(Written, _, _, _, Special)
    ->  atomic_list_concat(Parts, '"', Written),
        atomic_list_concat(Parts, '""', Doubled),
        atomic_list_concat(['"', Doubled, '"'], Text)
    ;   Text = Written
    ).
