% Writing a large term over several lines. A part that fits on the rest of its line is written there, and any other
% has its arguments one below another:
%
%   person(name(alexander),
%          [ age(33),
%            born(pella)
%          ])

:- module(pprint, [print_term/2]).

%!  print_term(@Term, +Options) is det.
%   Writes Term, indented to fit the page. The options are output(Stream), right_margin(Column), left_margin(Column),
%   tab_width(N), indent_arguments(auto, true, false or N), write_options(List), and operators, fullstop and nl, each
%   with true or false.

print_term(Term, Options) :-
    '$check_options'(print_term/2, Options,
                     [ output(_), right_margin(_), left_margin(_), tab_width(_), indent_arguments(_), write_options(_),
                       operators(_), fullstop(_), nl(_)
                     ]),
    current_output(Current),
    option(output(Stream), Options, Current),
    line_position(Stream, Column),
    setting(left_margin(Left), Options, Column, nonneg),
    setting(right_margin(Right), Options, 72, nonneg),
    setting(tab_width(Tab), Options, 8, nonneg),
    option(indent_arguments(Arguments), Options, auto),
    ( integer(Arguments) -> must_be(nonneg, Arguments) ; must_be(oneof([auto, true, false]), Arguments) ),
    setting(write_options(Given), Options, [], list),
    setting(operators(Operators), Options, true, boolean),
    setting(fullstop(FullStop), Options, false, boolean),
    setting(nl(NewLine), Options, false, boolean),
    ( Operators == true -> Plain = false ; Plain = true ),
    merge_options(Given, [quoted(true), numbervars(true), portray(true), ignore_ops(Plain)], Writing),
    copy_term_nat(Term-Writing, Copy-Style),
    name_variables(Copy, Style),
    Page = page(Stream, Right, Tab, Arguments, Style),
    ( cyclic_term(Copy) -> put_flat(Copy, 1200, Page) ; put_term(Copy, 1200, Left, Page) ),
    ( FullStop == true -> write(Stream, '.') ; true ),
    ( NewLine == true -> nl(Stream) ; true ).

setting(Option, Options, Default, Type) :-
    option(Option, Options, Default),
    arg(1, Option, Value),
    must_be(Type, Value).

name_variables(Term, Style) :-
    (   option(numbervars(true), Style),
        \+ option(variable_names(_), Style)
    ->  ( current_prolog_flag(iso, true) -> Unnamed = false ; Unnamed = true ),
        numbervars(Term, 0, _, [singletons(Unnamed)])
    ;   true
    ).

% put_term(+Term, +Priority, +Indent, +Page): Indent is the column that further lines are measured from.
put_term(Term, Priority, Indent, Page) :-
    (   stays_whole(Term, Priority, Indent, Page)
    ->  put_flat(Term, Priority, Page)
    ;   Term = [First|Rest]
    ->  Inner is Indent + 2,
        put('[ ', Page),
        put_term(First, 999, Inner, Page),
        put_elements(Rest, Indent, Page)
    ;   operation(Term, Page, Own, Parts)
    ->  (   Own > Priority
        ->  Inner is Indent + 1,
            put('(', Page),
            put_operation(Parts, Inner, Page),
            put(')', Page)
        ;   put_operation(Parts, Indent, Page)
        )
    ;   put_compound(Term, Indent, Page)
    ).

stays_whole(Term, Priority, Indent, Page) :-
    Page = page(_, Right, _, Arguments, Style),
    (   \+ ( compound(Term), arg(1, Term, _), Term \= '$VAR'(_) )
    ->  true
    ;   Arguments == false,
        Term \= [_|_]
    ->  true
    ;   ( memberchk(Arguments, [auto, false]) -> true ; operation(Term, Page, _, _) ),
        Room is Right - Indent,
        ( option(max_depth(_), Style) -> true ; has_fewer_parts(Term, Room, _) ),
        format(string(Text), '~W', [Term, [priority(Priority)|Style]]),
        string_length(Text, Length),
        Length < Room
    ).

% Each compound part takes a column at least, so a large term is known not to fit without being written out.
has_fewer_parts(Term, Room, Left) :-
    (   compound(Term)
    ->  Room > 0,
        Less is Room - 1,
        compound_name_arguments(Term, _, Arguments),
        foldl(has_fewer_parts, Arguments, Less, Left)
    ;   Left = Room
    ).

put_elements(List, Indent, Page) :-
    Inner is Indent + 2,
    (   nonvar(List),
        List = [Element|Rest]
    ->  put(',', Page),
        new_line(Inner, Page),
        put_term(Element, 999, Inner, Page),
        put_elements(Rest, Indent, Page)
    ;   List == []
    ->  new_line(Indent, Page),
        put(']', Page)
    ;   new_line(Indent, Page),
        put('| ', Page),
        put_term(List, 999, Inner, Page),
        put_elements([], Indent, Page)
    ).

operation(Term, page(_, _, _, _, Style), Priority, infix(Left, LeftMost, Name, Right, RightMost)) :-
    option(ignore_ops(false), Style),
    compound_name_arguments(Term, Name, [Left, Right]),
    current_op(Priority, Type, Name),
    memberchk(Type-LeftLess-RightLess, [xfx-1-1, xfy-1-0, yfx-0-1]),
    LeftMost is Priority - LeftLess,
    RightMost is Priority - RightLess.

put_operation(infix(Left, LeftMost, Name, Right, RightMost), Indent, Page) :-
    put_operand(Left, LeftMost, Indent, Page),
    (   Name == (',')
    ->  put(',', Page),
        new_line(Indent, Page)
    ;   format(atom(Spaced), ' ~q ', [Name]),
        put(Spaced, Page)
    ),
    put_operand(Right, RightMost, Indent, Page).

put_operand(Term, Priority, Indent, Page) :-
    (   atom(Term),
        current_op(_, _, Term)
    ->  format(atom(Bracketed), '(~q)', [Term]),
        put(Bracketed, Page)
    ;   put_term(Term, Priority, Indent, Page)
    ).

put_compound(Term, Indent, Page) :-
    Page = page(_, _, _, Arguments, Style),
    compound_name_arguments(Term, Name, [First|Others]),
    format(atom(Opening), '~W(', [Name, Style]),
    put(Opening, Page),
    (   integer(Arguments)
    ->  Inner is Indent + Arguments,
        new_line(Inner, Page)
    ;   atom_length(Opening, Width),
        Inner is Indent + Width
    ),
    put_term(First, 999, Inner, Page),
    forall(member(Other, Others), ( put(',', Page), new_line(Inner, Page), put_term(Other, 999, Inner, Page) )),
    put(')', Page).

put_flat(Term, Priority, page(Stream, _, _, _, Style)) :-
    write_term(Stream, Term, [priority(Priority)|Style]).

put(Text, page(Stream, _, _, _, _)) :-
    write(Stream, Text).

new_line(Indent, page(Stream, _, Tab, _, _)) :-
    ( Tab =:= 0 -> Tabs = 0, Spaces = Indent ; divmod(Indent, Tab, Tabs, Spaces) ),
    format(Stream, '~n~*c~*c', [Tabs, 0'\t, Spaces, 0'\s]).
