% Reading whole files. The predicates that read lines and streams are built-ins.

:- module(readutil, [read_file_to_string/3, read_file_to_codes/3, read_file_to_terms/3]).

%!  read_file_to_string(+File, -String, +Options) is semidet.
%   String is the text of File. Options are those of open/4 and absolute_file_name/3.
read_file_to_string(File, String, Options) :-
    with_file(File, Options, Stream, read_string(Stream, _, Text)),
    String = Text.

%!  read_file_to_codes(+File, -Codes, +Options) is semidet.
%   Like read_file_to_string/3, for a list of codes. With tail(Tail), the list ends in Tail.
read_file_to_codes(File, Codes, Options) :-
    select_option(tail(Tail), Options, Others, []),
    with_file(File, Others, Stream, read_stream_to_codes(Stream, Codes, Tail)).

%!  read_file_to_terms(+File, -Terms, +Options) is semidet.
%   Like read_file_to_codes/3, for the terms in File. It takes the options of read_term/2 as well.
read_file_to_terms(File, Terms, Options) :-
    select_option(tail(Tail), Options, Others, []),
    partition(is_named([double_quotes, back_quotes, syntax_errors, module]), Others, Reading, Opening),
    with_file(File, Opening, Stream, read_terms(Stream, Reading, Terms, Tail)).

with_file(File, Options, Stream, Goal) :-
    must_be(list, Options),
    partition(is_named([extensions, file_type, relative_to, file_errors, access]), Options, Finding, Opening),
    ( Finding == [] -> Path = File ; absolute_file_name(File, Path, [access(read)|Finding]) ),
    setup_call_cleanup(open(Path, read, Stream, Opening), Goal, close(Stream)).

is_named(Names, Option) :-
    ( Option = (Name = _) -> true ; functor(Option, Name, 1) ),
    memberchk(Name, Names).

read_terms(Stream, Options, Terms, Tail) :-
    read_term(Stream, Term, Options),
    (   Term == end_of_file
    ->  Terms = Tail
    ;   Terms = [Term|Rest],
        read_terms(Stream, Options, Rest, Tail)
    ).
