% Reading whole files. The predicates that read lines and streams are built-ins.

:- module(readutil, [read_file_to_string/3, read_file_to_codes/3, read_file_to_terms/3]).

%!  read_file_to_string(+File, -String, +Options) is det.
%   String is the text of File. Options are those of open/4.
read_file_to_string(File, String, Options) :-
    setup_call_cleanup(open(File, read, Stream, Options), read_string(Stream, _, Text), close(Stream)),
    String = Text.

%!  read_file_to_codes(+File, -Codes, +Options) is det.
%   Like read_file_to_string/3, for a list of codes.
read_file_to_codes(File, Codes, Options) :-
    setup_call_cleanup(open(File, read, Stream, Options), read_stream_to_codes(Stream, Codes), close(Stream)).

%!  read_file_to_terms(+File, -Terms, +Options) is det.
%   Terms are the terms in File, in order. Options are those of open/4.
read_file_to_terms(File, Terms, Options) :-
    setup_call_cleanup(open(File, read, Stream, Options), read_terms(Stream, Terms), close(Stream)).

read_terms(Stream, Terms) :-
    read(Stream, Term),
    (   Term == end_of_file
    ->  Terms = []
    ;   Terms = [Term|Rest],
        read_terms(Stream, Rest)
    ).
