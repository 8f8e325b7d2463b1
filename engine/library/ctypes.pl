% Classes of character codes, by the names that Quintus Prolog gave them. code_type/2 does the work.

:- module(ctypes,
          [ is_alnum/1, is_alpha/1, is_ascii/1, is_cntrl/1, is_csym/1, is_csymf/1, is_digit/1, is_digit/3, is_endfile/1,
            is_endline/1, is_graph/1, is_lower/1, is_upper/1, is_newline/1, is_period/1, is_print/1, is_punct/1,
            is_quote/1, is_space/1, is_white/1, is_paren/2, to_lower/2, to_upper/2, upper_lower/2
          ]).

%!  is_alnum(?Code) is nondet.
%   Code is a letter or a digit.

is_alnum(Code) :-
    code_type(Code, alnum).

%!  is_alpha(?Code) is nondet.
%   Code is a letter.

is_alpha(Code) :-
    code_type(Code, alnum),
    \+ code_type(Code, digit).

%!  is_ascii(?Code) is nondet.
%   Code is in ASCII.

is_ascii(Code) :-
    code_type(Code, ascii).

%!  is_cntrl(?Code) is nondet.
%   Code is a control character.

is_cntrl(Code) :-
    code_type(Code, cntrl).

%!  is_csym(?Code) is nondet.
%   Code is a letter, a digit or `_`.

is_csym(Code) :-
    code_type(Code, csym).

%!  is_csymf(?Code) is nondet.
%   Code is a letter or `_`.

is_csymf(Code) :-
    code_type(Code, csymf).

%!  is_digit(?Code) is nondet.
%   Code is a decimal digit.

is_digit(Code) :-
    code_type(Code, digit).

%!  is_digit(?Code, +Base, ?Weight) is nondet.
%   Code is a digit worth Weight, in a Base of up to 16.

is_digit(Code, Base, Weight) :-
    ( Base =:= 10 -> code_type(Code, digit(Weight)) ; code_type(Code, xdigit(Weight)), Weight < Base ).

%!  is_endfile(?Code) is nondet.
%   Code is the end of a file.

is_endfile(Code) :-
    code_type(Code, end_of_file).

%!  is_endline(?Code) is nondet.
%   Code is a character that ends a line.

is_endline(Code) :-
    code_type(Code, end_of_line).

%!  is_graph(?Code) is nondet.
%   Code is a visible character.

is_graph(Code) :-
    code_type(Code, graph).

%!  is_lower(?Code) is nondet.
%   Code is a lower-case letter.

is_lower(Code) :-
    code_type(Code, lower).

%!  is_upper(?Code) is nondet.
%   Code is an upper-case letter.

is_upper(Code) :-
    code_type(Code, upper).

%!  is_newline(?Code) is nondet.
%   Code is a newline.

is_newline(Code) :-
    code_type(Code, newline).

%!  is_period(?Code) is nondet.
%   Code is `.`, `!` or `?`.

is_period(Code) :-
    code_type(Code, period).

%!  is_print(?Code) is nondet.
%   Code is a visible character or a space.

is_print(Code) :-
    code_type(Code, print).

%!  is_punct(?Code) is nondet.
%   Code is a punctuation mark.

is_punct(Code) :-
    code_type(Code, punct).

%!  is_quote(?Code) is nondet.
%   Code is a quotation mark.

is_quote(Code) :-
    code_type(Code, quote).

%!  is_space(?Code) is nondet.
%   Code is a space, tab, newline or the like.

is_space(Code) :-
    code_type(Code, space).

%!  is_white(?Code) is nondet.
%   Code is a space or a tab.

is_white(Code) :-
    code_type(Code, white).

%!  is_paren(?Open, ?Close) is nondet.
%   Open and Close are a pair of brackets.

is_paren(0'(, 0')).
is_paren(0'[, 0']).
is_paren(0'{, 0'}).

%!  to_lower(+Code, -Lower) is det.
%   Lower is Code in lower case.

to_lower(Code, Lower) :-
    ( code_type(Code, upper(Small)) -> Lower = Small ; Lower = Code ).

%!  to_upper(+Code, -Upper) is det.
%   Upper is Code in upper case.

to_upper(Code, Upper) :-
    ( code_type(Code, lower(Capital)) -> Upper = Capital ; Upper = Code ).

%!  upper_lower(?Upper, ?Lower) is nondet.
%   Upper and Lower are the two cases of one letter.

upper_lower(Upper, Lower) :-
    ( var(Upper) -> code_type(Lower, lower(Upper)) ; code_type(Upper, upper(Lower)) ).
