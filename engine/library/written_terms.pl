% Questions about how a term will be written.

:- module(written_terms, [var_number/2, write_length/3]).

%!  var_number(@Term, -Number) is semidet.
%   Term is '$VAR'(Number), as numbervars/3 makes.

var_number(Term, Number) :-
    nonvar(Term),
    Term = '$VAR'(Number).

%!  write_length(@Term, -Length, +Options) is semidet.
%   Length is the number of characters that write_term/2 would print. Fails if that passes the option max_length(Most).

write_length(Term, Length, Options) :-
    select_option(max_length(Most), Options, Others, inf),
    format(string(Text), '~W', [Term, Others]),
    string_length(Text, Length),
    Length =< Most.
