% tables.pro: part of search.pro and games.pro, which writes tables, grids and terms as text

:- module(course_tables, [print_table/2, print_text/2, term_text/2, grid_text/2, square_text/2]).
:- use_module(library(apply)).
:- use_module(library(lists)).

%!  print_table(+Columns, +Rows) is det.
%   Prints Rows, each a list of cells, under a line of headings. A column is
%   left(Heading) or right(Heading), and as wide as its widest cell.

print_table(Columns, Rows) :-
    maplist(arg(1), Columns, Headings),
    maplist(maplist(cell_text), [Headings|Rows], Lines),
    maplist(maplist(atom_length), Lines, [Lengths|MoreLengths]),
    foldl(maplist(wider), MoreLengths, Lengths, Widths),
    forall(member(Line, Lines), print_line(Columns, Widths, Line)).

cell_text(Cell, Text) :-
    (   integer(Cell)
    ->  format(atom(Text), "~D", [Cell])
    ;   format(atom(Text), "~w", [Cell])
    ).

wider(Width1, Width2, Width) :-
    Width is max(Width1, Width2).

% Padding is owed until there is text to put after it, so no line ends in spaces.
print_line(Columns, Widths, Texts) :-
    foldl(print_cell, Columns, Widths, Texts, 0, _),
    nl.

print_cell(Column, Width, Text, Owed, StillOwed) :-
    atom_length(Text, Length),
    (   Length =:= 0
    ->  StillOwed is Owed + Width + 2
    ;   (   Column = left(_) -> Before = 0 ; Before is Width - Length ),
        Spaces is Owed + Before,
        char_code(' ', Space),
        format("~*c~w", [Spaces, Space, Text]),
        StillOwed is Width - Length - Before + 2
    ).

%!  print_text(+Template, +Arguments) is det.
%   Prints as format/2 does, and ends the line. Hornlet wraps it to the terminal.

print_text(Template, Arguments) :-
    format(string(Text), Template, Arguments),
    (   predicate_property(system:print_wrapped(_), defined) -> system:print_wrapped(Text) ; write(Text) ),
    nl.

%!  term_text(@Term, -Text) is det.
%   Text is Term as an answer shows it: quoted, with _ for a variable that
%   occurs once, and _A, _B and so on for the others.

term_text(Term, Text) :-
    copy_term(Term, Copy, _),
    term_singletons(Copy, Singletons),
    maplist(anonymous, Singletons, Unnamed),
    term_variables(Singletons-Copy, Variables),
    append(Singletons, Shared, Variables),
    foldl(lettered, Shared, Named, 0, _),
    append(Unnamed, Named, Names),
    Options = [quoted(true), portray(true), numbervars(true), spacing(next_argument), variable_names(Names)],
    format(atom(Text), "~W", [Copy, Options]).

anonymous(Variable, '_' = Variable).

lettered(Variable, Name = Variable, Number, Next) :-
    format(atom(Name), "_~W", ['$VAR'(Number), [numbervars(true)]]),
    Next is Number + 1.

%!  grid_text(+Rows, -Text) is det.
%   Text is a grid on one line, such as 'XO./.X./..O'.

grid_text(Rows, Text) :-
    maplist(maplist(square_text), Rows, Squares),
    (   member(Row, Squares), member(Square, Row), \+ atom_length(Square, 1)
    ->  Gap = ' '
    ;   Gap = ''
    ),
    maplist(join(Gap), Squares, Lines),
    join(/, Lines, Text).

join(Separator, Parts, Text) :-
    atomic_list_concat(Parts, Separator, Text).

%!  square_text(?Square, -Text) is det.
%   Text stands for one square of a grid. An empty square is unbound or ''.

square_text(Square, Text) :-
    (   ( var(Square) ; Square == '' ) -> Text = '.'
    ;   Square == black -> Text = b
    ;   Square == white -> Text = w
    ;   format(atom(Text), "~w", [Square])
    ).
