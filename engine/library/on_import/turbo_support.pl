% What Turbo Prolog has built in. Translated programs call these as turbo:Goal: see src/turbo.
%
% --translate copies the paragraphs that a program needs, and follows their names as words. So each paragraph defines
% one name, which is used for nothing else, and calls only built-ins that SWI-Prolog has too.

:- module(turbo_support, []).

% A real that is whole is kept as an integer.
evaluate(Result, Expression) :-
    Value is Expression,
    (   float(Value), abs(Value) < 1.0e15, Value =:= truncate(Value)
    ->  Result is truncate(Value)
    ;   var(Result)
    ->  Result = Value
    ;   Result =:= Value
    ).

% A real is rounded where an integer is declared.
rounded(Integer, Real) :-
    (   var(Real)
    ->  Integer = Real
    ;   Value is Real,
        ( var(Integer) -> Integer is round(Value) ; Integer =:= Value )
    ).

passed(Value, Argument) :-
    ( var(Value) -> true ; Argument = Value ).

coded(Char, Code) :-
    ( var(Char), var(Code) -> true ; char_code(Char, Code) ).

differ(Left, Right) :-
    ( ( var(Left) ; var(Right) ) -> lacks_value(differ(Left, Right)) ; in_order(Left, =\=, Right) ).

% Numbers compare by value, a char with a number by its code, and anything else in the standard order.
in_order(Left, Test, Right) :-
    (   ( var(Left) ; var(Right) )
    ->  lacks_value(in_order(Left, Test, Right))
    ;   ( number(Left) ; number(Right) )
    ->  as_number(Left, A),
        as_number(Right, B),
        call(Test, A, B)
    ;   compare(Order, Left, Right),
        memberchk(Order-Sign, [(<)-(-1), (=)-0, (>)-1]),
        call(Test, Sign, 0)
    ).

lacks_value(Goal) :-
    throw(error(instantiation_error, goal(Goal))).

as_number(Value, Number) :-
    (   number(Value) -> Number = Value
    ;   atom(Value), atom_length(Value, 1) -> char_code(Value, Number)
    ;   throw(error(type_error(number, Value), _))
    ).

% The calls about windows do nothing else.
zero_if_free([]).
zero_if_free([Value|Values]) :-
    ( var(Value) -> Value = 0 ; true ),
    zero_if_free(Values).

% Prints every solution of Goal, and then how many there were.
show_answers(Goal, Bindings) :-
    (   Bindings == []
    ->  ( call(Goal) -> write(yes) ; write(no) )
    ;   findall(x, ( call(Goal), write_bindings(Bindings) ), Solutions),
        length(Solutions, Count),
        (   Count =:= 0 -> write('No Solution')
        ;   Count =:= 1 -> write('1 Solution')
        ;   write(Count), write(' Solutions')
        )
    ),
    nl.

write_bindings([Name=Value|Bindings]) :-
    write(Name), write(=), write_value(Value),
    ( Bindings == [] -> nl ; write(', '), write_bindings(Bindings) ).

% Text, chars and bare functors are all atoms, but inside a term they print differently. So a value may come as
% Value:Domain or Value:Domain:Functors, where a Domain is char, list(Domain) or any.
write_value(Described) :-
    value_parts(Described, Value, Domain, Functors),
    ( atom(Value) -> write(Value) ; write_inner(Value, Domain, Functors) ).

value_parts(Described, Value, Domain, Functors) :-
    (   nonvar(Described), Described = Value:Rest
    ->  ( Rest = Domain:Functors -> true ; Domain = Rest, Functors = [] )
    ;   Value = Described, Domain = any, Functors = []
    ).

write_inner(Value, Domain, Functors) :-
    (   var(Value) -> write('_')
    ;   float(Value) -> format('~10g', [Value])
    ;   ( number(Value) ; Value == [] ) -> write(Value)
    ;   Value = [Head|Tail]
    ->  ( Domain = list(Element) -> true ; Element = any ),
        write('['), write_inner(Head, Element, Functors), write_tail(Tail, Element, Functors), write(']')
    ;   compound(Value)
    ->  Value =.. [Name|Arguments],
        functor(Value, Name, Arity),
        functor(Declared, Name, Arity),
        ( memberchk(Declared, Functors) -> Declared =.. [_|Domains] ; Domains = [] ),
        write(Name), write('('), write_arguments(Arguments, Domains, Functors), write(')')
    ;   Domain == char -> write_quoted('\'', Value)
    ;   memberchk(Value, Functors) -> write(Value)
    ;   write_quoted('"', Value)
    ).

write_tail(Tail, Element, Functors) :-
    (   Tail == [] -> true
    ;   nonvar(Tail), Tail = [Head|Rest]
    ->  write(','), write_inner(Head, Element, Functors), write_tail(Rest, Element, Functors)
    ;   write('|'), write_inner(Tail, any, Functors)
    ).

write_arguments([Argument|Arguments], Domains, Functors) :-
    ( Domains = [Domain|Rest] -> true ; Domain = any, Rest = [] ),
    write_inner(Argument, Domain, Functors),
    ( Arguments == [] -> true ; write(','), write_arguments(Arguments, Rest, Functors) ).

write_quoted(Quote, Text) :-
    write(Quote),
    forall(sub_atom(Text, _, 1, _, Char),
           (   ( Char == Quote ; Char == (\) ) -> write(\), write(Char)
           ;   Char == '\n' -> write('\\n')
           ;   write(Char)
           )),
    write(Quote).

write_formatted(Template, Values) :-
    atom_chars(Template, Chars),
    write_fields(Chars, Values).

formatted(Template, Values, Text) :-
    with_output_to(atom(Made), write_formatted(Template, Values)),
    Text = Made.

% A field is %[-][width][.precision][letter]. A % for which there is no value is printed.
write_fields([], _).
write_fields([Char|Chars], Values) :-
    (   Char == '%', Chars = ['%'|Rest], Values == []
    ->  write(Char), write_fields(Rest, Values)
    ;   Char == '%', Values = [Value|Others]
    ->  ( Chars = [-|AfterSide] -> Side = left ; Side = right, AfterSide = Chars ),
        leading_count(AfterSide, 0, Width, AfterWidth),
        (   AfterWidth = ['.', Digit|More], char_type(Digit, digit(_))
        ->  leading_count([Digit|More], 0, Precision, AfterPrecision)
        ;   Precision = none, AfterPrecision = AfterWidth
        ),
        (   AfterPrecision = [Letter|Rest], memberchk(Letter, [f, e, g, s, d, u, x, c])
        ->  true
        ;   Letter = none, Rest = AfterPrecision
        ),
        with_output_to(atom(Text), write_field(Value, Precision, Letter)),
        atom_length(Text, Length),
        Spaces is max(0, Width - Length),
        ( Side == left -> write(Text), tab(Spaces) ; tab(Spaces), write(Text) ),
        write_fields(Rest, Others)
    ;   write(Char), write_fields(Chars, Values)
    ).

leading_count(Chars, Before, Count, Rest) :-
    (   Chars = [Char|More], char_type(Char, digit(Weight))
    ->  Next is Before * 10 + Weight, leading_count(More, Next, Count, Rest)
    ;   Count = Before, Rest = Chars
    ).

write_field(Described, Precision, Letter) :-
    value_parts(Described, Value, _, _),
    (   number(Value), ( memberchk(Letter, [f, e, g]) -> Style = Letter ; Letter-Style = none-f, Precision \== none )
    ->  ( Precision == none -> Digits = 6 ; Digits = Precision ),
        atomic_list_concat([~, Digits, Style], Directive),
        Real is float(Value),
        format(Directive, [Real])
    ;   memberchk(Letter, [d, u, x]), ( number(Value) ; atom(Value), atom_length(Value, 1) )
    ->  as_number(Value, Number),
        Integer is round(Number),
        ( Letter == x -> format('~16r', [Integer]) ; write(Integer) )
    ;   Letter == c, integer(Value)
    ->  char_code(Char, Value), write(Char)
    ;   atom(Value), Precision \== none, sub_atom(Value, 0, Precision, _, Front)
    ->  write(Front)
    ;   write_value(Described)
    ).

readln(Line) :-
    take_input(read_string(In, "\n", "\r", End, String), In),
    ( End == -1, String == "" -> input_ended ; input_goes_on ),
    atom_string(Text, String),
    Line = Text.

readint(Integer) :-
    readln(Line),
    str_int(Line, Integer).

readreal(Real) :-
    readln(Line),
    str_real(Line, Real).

% At a terminal this waits for one key, of which Enter is 13.
readchar(Char) :-
    (   current_input(Keyboard), stream_property(Keyboard, tty(true))
    ->  take_input(get_single_char(Key), _),
        ( Key == 10 -> Code = 13 ; Key == 4 -> Code = -1 ; Code = Key )
    ;   take_input(get_code(In, Code), In)
    ),
    ( Code == -1 -> input_ended ; input_goes_on ),
    char_code(Read, Code),
    Char = Read.

readterm(Term) :-
    readln(Line),
    parsed_line(Line, Term).

term_str(Described, Text) :-
    value_parts(Described, Term, Domain, Functors),
    ( var(Term) -> parsed_line(Text, Term) ; with_output_to(atom(Text), write_inner(Term, Domain, Functors)) ).

% Shows what has been written, and then reads with no prompt.
take_input(Reading, In) :-
    current_input(In),
    flush_output,
    setup_call_cleanup(prompt(Old, ''), Reading, prompt(_, Old)).

% Reading fails at the end of the input. A menu would then repeat for ever, so the tenth time in a row is an error.
input_ended :-
    ( nb_current(failed_reads, Before) -> Count is Before + 1 ; Count = 1 ),
    nb_setval(failed_reads, Count),
    Count >= 10,
    input_goes_on,
    throw(error(resource_error(input), context(_, 'the program keeps reading, but its input has ended'))).

input_goes_on :-
    nb_setval(failed_reads, 0).

concat(Front, Back, Both) :-
    (   term_variables(Front-Back-Both, [_, _|_]) -> lacks_value(concat(Front, Back, Both))
    ;   atom_concat(Front, Back, Both) -> true
    ).

frontchar(Text, Char, Rest) :-
    (   nonvar(Text) -> frontstr(1, Text, Char, Rest)
    ;   ground(Char-Rest) -> atom_concat(Char, Rest, Text)
    ;   lacks_value(frontchar(Text, Char, Rest))
    ).

frontstr(Count, Text, Front, Rest) :-
    Count >= 0,
    sub_atom(Text, 0, Count, After, Front),
    sub_atom(Text, Count, After, 0, Rest).

% A token is a name, an unsigned number or one other character.
fronttoken(Text, Token, Rest) :-
    (   var(Text)
    ->  atom_concat(Token, Rest, Text)
    ;   run_end(Text, space, 0, Start),
        sub_atom(Text, Start, 1, _, First),
        (   char_type(First, digit(_)) -> number_end(Text, Start, End)
        ;   char_type(First, csym) -> run_end(Text, csym, Start, End)
        ;   End is Start + 1
        ),
        frontstr(End, Text, Front, Rest),
        frontstr(Start, Front, _, Token)
    ).

% The characters of Text from Start to End are of a Type, and the next is not.
run_end(Text, Type, Start, End) :-
    (   sub_atom(Text, Start, 1, _, Char), \+ \+ char_type(Char, Type)
    ->  Next is Start + 1, run_end(Text, Type, Next, End)
    ;   End = Start
    ).

number_end(Text, Start, End) :-
    run_end(Text, digit(_), Start, Whole),
    digits_after(Text, ['.'], Whole, Fraction),
    digits_after(Text, [e, 'E', 'e-', 'E-', 'e+', 'E+'], Fraction, End).

digits_after(Text, Marks, Start, End) :-
    (   between(1, 2, Length),
        sub_atom(Text, Start, Length, _, Mark),
        memberchk(Mark, Marks),
        First is Start + Length,
        run_end(Text, digit(_), First, Last),
        Last > First
    ->  End = Last
    ;   End = Start
    ).

isname(Text) :-
    fronttoken(Text, Token, Rest),
    normalize_space(atom(''), Rest),
    sub_atom(Token, 0, 1, _, First),
    char_type(First, csymf).

str_int(Text, Integer) :-
    (   var(Text), nonvar(Integer)
    ->  atom_number(Made, Integer), Text = Made
    ;   signed_digits(Text, Sign, Digits),
        atom_length(Digits, End),
        run_end(Digits, digit(_), 0, End),
        atom_number(Digits, Size),
        Integer is Sign * Size
    ).

str_real(Text, Real) :-
    (   var(Text), nonvar(Real)
    ->  with_output_to(atom(Text), write_value(Real))
    ;   signed_digits(Text, Sign, Written),
        ( sub_atom(Written, 0, 1, _, '.') -> atom_concat('0', Written, Digits) ; Digits = Written ),
        atom_length(Digits, End),
        number_end(Digits, 0, End),
        atom_number(Digits, Size),
        evaluate(Real, Sign * Size)
    ).

signed_digits(Text, Sign, Digits) :-
    atom_string(Text, String),
    normalize_space(atom(Trimmed), String),
    (   atom_concat(-, Digits, Trimmed) -> Sign = -1
    ;   atom_concat(+, Digits, Trimmed) -> Sign = 1
    ;   Digits = Trimmed, Sign = 1
    ).

str_char(Text, Char) :-
    Text = Char,
    atom_length(Text, 1).

upper_lower(Upper, Lower) :-
    (   var(Upper) -> upcase_atom(Lower, Upper)
    ;   var(Lower) -> downcase_atom(Upper, Lower)
    ;   downcase_atom(Upper, Same), downcase_atom(Lower, Same)
    ).

% Positions count from 1.
substring(Text, Position, Length, Part) :-
    Before is Position - 1,
    Before >= 0,
    sub_atom(Text, Before, Length, _, Part).

subchar(Text, Position, Char) :-
    substring(Text, Position, 1, Char).

searchstring(Text, Part, Position) :-
    once(sub_atom(Text, Before, _, _, Part)),
    Position is Before + 1.

bitnot(A, Result) :- Result is \A.

bitand(A, B, Result) :- Result is A /\ B.

bitor(A, B, Result) :- Result is A \/ B.

bitxor(A, B, Result) :- Result is xor(A, B).

bitleft(A, B, Result) :- Result is A << B.

bitright(A, B, Result) :- Result is A >> B.

random(Real) :- Real is random_float.
random(Limit, Integer) :- Integer is truncate(random_float * Limit).

% With its arguments given, the original sets the clock. That is left undone.
clock_date(Year, Month, Day) :-
    ( ground(Year-Month-Day) -> true ; clock_date(Year, Month, Day, _) ).
clock_date(Year, Month, Day, Weekday) :-
    get_time(Now),
    Days is floor(Now / 86400),
    Weekday is (Days + 4) mod 7 + 1,
    % From 1 March 1968 until 2100, every fourth year ends with a leap day.
    Years is (4 * (Days + 671) + 3) // 1461,
    InYear is Days + 671 - 1461 * Years // 4,
    Months is (5 * InYear + 2) // 153,
    Day is InYear - (153 * Months + 2) // 5 + 1,
    Month is (Months + 2) mod 12 + 1,
    Year is 1968 + Years + Months // 10.

clock_time(Hour, Minute, Second, Hundredths) :-
    (   ground(Hour-Minute-Second-Hundredths)
    ->  true
    ;   get_time(Now),
        Hour is truncate(Now / 3600) mod 24,
        Minute is truncate(Now / 60) mod 60,
        Second is truncate(Now) mod 60,
        Hundredths is truncate(Now * 100) mod 100
    ).

system(Command) :-
    print_message(warning, format('the DOS command "~w" is not run', [Command])).
system(Command, _, 0) :-
    system(Command).

comline('').

errorexit(_) :-
    throw(error(resource_error(program), context(_, 'the program has called errorexit'))).

% The screen has no positions, so a field gets a line, and cannot be read.
field_str(_, _, Width, Text) :-
    ( var(Text) -> Text = '' ; write_field(Text, Width, s), nl ).

openread(Name, File) :-
    open_device(Name, File, read).

openwrite(Name, File) :-
    open_device(Name, File, write).

openappend(Name, File) :-
    open_device(Name, File, append).

openmodify(Name, File) :-
    open_device(Name, File, update).

filepos(Name, Position, Mode) :-
    memberchk(Mode-From, [0-bof, 1-current, 2-eof]),
    ( var(Position) -> seek(Name, 0, current, Position) ; seek(Name, Position, From, _) ).

open_device(Name, File, Mode) :-
    closefile(Name),
    open(File, Mode, _, [alias(Name), eof_action(eof_code)]).

closefile(Name) :-
    ( is_stream(Name) -> close(Name) ; true ).

readdevice(Name) :-
    (   var(Name) -> current_input(Stream), device_name(Stream, user_input, keyboard, Name)
    ;   memberchk(Name, [keyboard, stdin]) -> set_input(user_input)
    ;   set_input(Name)
    ).

writedevice(Name) :-
    (   var(Name) -> current_output(Stream), device_name(Stream, user_output, screen, Name)
    ;   memberchk(Name, [screen, stdout, stderr, printer]) -> set_output(user_output)
    ;   set_output(Name)
    ).

device_name(Stream, Standard, Console, Name) :-
    ( stream_property(Stream, alias(Alias)), Alias \== Standard -> Name = Alias ; Name = Console ).

eof(Name) :-
    ( memberchk(Name, [keyboard, stdin]) -> at_end_of_stream(user_input) ; at_end_of_stream(Name) ).

file_str(File, Text) :-
    (   var(Text)
    ->  setup_call_cleanup(open(File, read, In), read_string(In, _, String), close(In)),
        atom_string(Text, String)
    ;   setup_call_cleanup(open(File, write, Out), write(Out, Text), close(Out))
    ).

% A Fact that is free stands for each of some heads in turn.
retract_among(Fact, Database) :-
    strip_module(Database, Module, Heads),
    ( var(Fact) -> head_among(Heads, Fact) ; true ),
    retract(Module:Fact).

retractall_among(Fact, Database) :-
    forall(retract_among(Fact, Database), true).

head_among([Head|Heads], Fact) :-
    ( Fact = Head ; head_among(Heads, Fact) ).

% A database is a list of Name-Head, with the Name that the file has for each predicate, and the domains in its Head.
save_facts(File, Database, Functors) :-
    strip_module(Database, Module, Heads),
    with_output_to(string(Text), write_facts(Heads, Module, Functors)),
    file_str(File, Text).

write_facts([], _, _).
write_facts([Name-Head|Heads], Module, Functors) :-
    Head =.. [Own|Domains],
    functor(Head, Own, Arity),
    functor(Fact, Own, Arity),
    Fact =.. [Own|Arguments],
    forall(Module:Fact,
           (   write(Name),
               ( Arity =:= 0 -> true ; write('('), write_arguments(Arguments, Domains, Functors), write(')') ),
               nl
           )),
    write_facts(Heads, Module, Functors).

consult_facts(File, Database) :-
    strip_module(Database, Module, Heads),
    file_str(File, Text),
    split_string(Text, "\n", " \t\r\x1A\", Lines),
    assert_lines(Lines, Module, Heads).

assert_lines([], _, _).
assert_lines([Line|Lines], Module, Heads) :-
    (   ( Line == "" ; sub_string(Line, 0, 1, _, "%") )
    ->  true
    ;   fronttoken(Line, Spelling, Rest),
        atom_concat(fact, Rest, Plain),
        parsed_line(Plain, Written),
        Written =.. [fact|Arguments],
        downcase_atom(Spelling, Name),
        length(Arguments, Arity),
        database_head(Heads, Name/Arity, Own)
    ->  Fact =.. [Own|Arguments],
        assertz(Module:Fact)
    ;   atomic_list_concat(['the file has a line that is no fact of this database: ', Line], Why),
        throw(error(resource_error(facts), context(_, Why)))
    ),
    assert_lines(Lines, Module, Heads).

database_head([Spelling-Head|Heads], Name/Arity, Own) :-
    ( Spelling == Name, functor(Head, Own, Arity) -> true ; database_head(Heads, Name/Arity, Own) ).

parsed_line(Line, Term) :-
    catch(term_string(Read, Line, [double_quotes(atom)]), error(syntax_error(_), _), fail),
    ground(Read),
    Read \== end_of_file,
    whole_reals(Read, Term).

whole_reals(Read, Term) :-
    (   float(Read) -> evaluate(Term, Read)
    ;   Read = [Head|Tail] -> Term = [NewHead|NewTail], whole_reals(Head, NewHead), whole_reals(Tail, NewTail)
    ;   compound(Read) -> Read =.. [Name|Arguments], whole_reals(Arguments, New), Term =.. [Name|New]
    ;   Term = Read
    ).
