% Text as lines.

:- module(strings, [string_lines/2]).

%!  string_lines(?String, ?Lines) is det.
%   Lines are the lines of String, each of which ends in a newline there.

string_lines(String, Lines) :-
    (   var(String)
    ->  must_be(list, Lines),
        with_output_to(string(String), maplist(writeln, Lines))
    ;   split_string(String, "\n", "", Parts),
        ( append(Whole, [""], Parts) -> Lines = Whole ; Lines = Parts )
    ).
