% The text built-ins that write to a stream or a sink.

:- module('$text', [normalize_space/2]).

%!  normalize_space(+Output, +Text) is semidet.
%   Writes Text with no white space at its ends and single spaces inside. Output is as for format/3, such as atom(A).
normalize_space(Output, Text) :-
    '$normalize_space'(Text, Normal),
    format(Output, '~w', [Normal]).
