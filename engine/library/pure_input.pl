% Grammars over files and streams, which are read as the grammar needs them.
%
% A lazy list ends in a variable whose attribute is unread(Stream, Start, Text, End, Next). Text is the block before it,
% which lay between the places Start and End. Binding the variable reads the next block into Next, where it stays when
% the grammar backtracks. A place is place(Line, Column, Characters).

:- module(pure_input,
          [ phrase_from_file/2, phrase_from_file/3, phrase_from_stream/2, stream_to_lazy_list/2, syntax_error//1,
            lazy_list_location//1, lazy_list_character_count//1
          ]).

:- meta_predicate phrase_from_file(//, +), phrase_from_file(//, +, +), phrase_from_stream(//, +).

%!  phrase_from_file(:Grammar, +File) is nondet.
%   Grammar matches the character codes of the whole of File.

phrase_from_file(Grammar, File) :-
    phrase_from_file(Grammar, File, []).

%!  phrase_from_file(:Grammar, +File, +Options) is nondet.
%   As phrase_from_file/2, with the options of open/4.

phrase_from_file(Grammar, File, Options) :-
    setup_call_cleanup(open(File, read, Stream, Options), phrase_from_stream(Grammar, Stream), close(Stream)).

%!  phrase_from_stream(:Grammar, +Stream) is nondet.
%   Grammar matches the character codes that are left in Stream.

phrase_from_stream(Grammar, Stream) :-
    stream_to_lazy_list(Stream, Codes),
    phrase(Grammar, Codes).

%!  stream_to_lazy_list(+Stream, -Codes) is det.
%   Codes is the rest of Stream, as a list that is read as far as it is looked at.

stream_to_lazy_list(Stream, Codes) :-
    place(Stream, Place),
    put_attr(Lazy, pure_input, unread(Stream, Place, "", Place, _)),
    Codes = Lazy.

place(Stream, place(Line, Column, Characters)) :-
    line_count(Stream, Line),
    line_position(Stream, Column),
    character_count(Stream, Characters).

attr_unify_hook(Unread, Codes) :-
    Unread = unread(Stream, _, _, Start, Next),
    (   var(Next)
    ->  read_block(Stream, Start, Block),
        nb_setarg(5, Unread, Block)
    ;   true
    ),
    arg(5, Unread, Codes).

attribute_goals(_) --> [].

read_block(Stream, Start, Block) :-
    next_codes(Stream, Codes),
    (   Codes == []
    ->  Block = []
    ;   string_codes(Text, Codes),
        place(Stream, End),
        append(Codes, Tail, Block),
        put_attr(Tail, pure_input, unread(Stream, Start, Text, End, _))
    ).

% Someone may be typing the standard input, so no more than a line of that is waited for.
next_codes(Stream, Codes) :-
    (   stream_property(Stream, type(binary))
    ->  bytes(4096, Stream, Codes)
    ;   stream_property(Stream, alias(user_input))
    ->  read_line_to_codes(Stream, Codes, [])
    ;   read_string(Stream, 4096, Text),
        string_codes(Text, Codes)
    ).

bytes(Most, Stream, Bytes) :-
    (   ( Most =:= 0 ; peek_byte(Stream, -1) )
    ->  Bytes = []
    ;   get_byte(Stream, Byte),
        Bytes = [Byte|Others],
        Fewer is Most - 1,
        bytes(Fewer, Stream, Others)
    ).

%!  syntax_error(+Message)// is det.
%   Raises a syntax error, with the place that the grammar has reached as its context.

syntax_error(Message) -->
    lazy_list_location(Location),
    { throw(error(syntax_error(Message), Location)) }.

%!  lazy_list_location(-Location)// is det.
%   Location is file(Name, Line, Column, Characters) or stream(Stream, Line, Column, Characters). Once the end has been
%   seen, it is end_of_file-Left.

lazy_list_location(Location, Here, Here) :-
    read_ahead(Here, Ahead, Tail),
    length(Ahead, Left),
    (   get_attr(Tail, pure_input, Unread)
    ->  place_before(Unread, Ahead, Left, place(Line, Column, Characters)),
        arg(1, Unread, Stream),
        (   stream_property(Stream, file_name(File))
        ->  Location = file(File, Line, Column, Characters)
        ;   Location = stream(Stream, Line, Column, Characters)
        )
    ;   Location = end_of_file-Left
    ).

read_ahead(List, Codes, Tail) :-
    (   nonvar(List),
        List = [Code|Rest]
    ->  Codes = [Code|Others],
        read_ahead(Rest, Others, Tail)
    ;   Codes = [],
        Tail = List
    ).

% The place of the codes Ahead, which end where the unread part starts. Before the latest block the column is not known.
place_before(unread(_, place(_, StartColumn, _), Text, place(EndLine, _, End), _), Ahead, Left, Place) :-
    aggregate_all(count, member(0'\n, Ahead), Lines),
    Line is EndLine - Lines,
    Characters is End - Left,
    (   sub_string(Text, 0, _, Left, Passed)
    ->  split_string(Passed, "\n", "", Parts),
        last(Parts, Latest),
        string_length(Latest, Width),
        ( Parts = [_] -> Column is StartColumn + Width ; Column = Width )
    ;   Column = -1
    ),
    Place = place(Line, Column, Characters).

%!  lazy_list_character_count(-Count)// is det.
%   The grammar has passed Count characters. Once the end has been seen, Count is end_of_file-Left.

lazy_list_character_count(Count) -->
    lazy_list_location(Location),
    { Location = end_of_file-_ -> Count = Location ; arg(4, Location, Count) }.
