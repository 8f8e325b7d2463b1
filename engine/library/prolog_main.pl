% library(main): a script's entry point, and the options on its command line.

:- module(prolog_main, [main/0, argv_options/3, argv_options/4, argv_usage/1]).

:- meta_predicate argv_options(:, -, -), argv_options(:, -, -, +), argv_usage(:).

%!  main is nondet.
%   Of library(main): calls the program's main/1 with the script's arguments. A program may define main/0 instead.

main :-
    (   ( Module = user ; current_module(Module) ),
        current_predicate(Module:main/1)
    ->  current_prolog_flag(argv, Arguments),
        call(Module:main, Arguments)
    ;   existence_error(procedure, main/0)
    ).

%!  argv_options(:Arguments, -Positional, -Options) is det.
%   Options has name(Value) for each `--name=Value`, `--name` and `--no-name`, and Positional has the other Arguments.
%   If the program has facts opt_type(Flag, Name, Type), they say which flags there are, short ones too.

argv_options(Arguments, Positional, Options) :-
    argv_options(Arguments, Positional, Options, []).

%!  argv_options(:Arguments, -Positional, -Options, +Settings) is det.
%   As argv_options/3. The settings are options_after_arguments(false), and on_error(error) in place of halt(1).

argv_options(Qualified, Positional, Options, Settings) :-
    '$check_options'(argv_options/4, Settings, [on_error(halt(_)), on_error(error), options_after_arguments(_)]),
    strip_module(Qualified, Module, Arguments),
    must_be(list, Arguments),
    option(options_after_arguments(Mixed), Settings, true),
    option(on_error(Action), Settings, halt(1)),
    ( current_predicate(Module:opt_type/3) -> Flags = typed(Module) ; Flags = untyped ),
    catch(arguments(Arguments, Flags, Mixed, Plain, Found), error(opt_error(What), Context),
          refuse(Action, error(opt_error(What), Context))),
    Positional-Options = Plain-Found.

refuse(Action, Error) :-
    (   Action = halt(Status)
    ->  Error = error(_, context(_, Reason)),
        print_message(error, format('~w (-h lists the options)', [Reason])),
        halt(Status)
    ;   throw(Error)
    ).

mistake(What, Template, Arguments) :-
    format(atom(Reason), Template, Arguments),
    throw(error(opt_error(What), context(_, Reason))).

arguments([], _, _, [], []).
arguments([Argument|Arguments], Flags, Mixed, Positional, Options) :-
    (   Argument == '--'
    ->  Positional = Arguments,
        Options = []
    ;   flag_options(Flags, Argument, Arguments, Rest, Found)
    ->  append(Found, Later, Options),
        arguments(Rest, Flags, Mixed, Positional, Later)
    ;   Mixed == true
    ->  Positional = [Argument|Others],
        arguments(Arguments, Flags, Mixed, Others, Options)
    ;   Positional = [Argument|Arguments],
        Options = []
    ).

% flag_options(+Flags, +Argument, +Following, -Rest, -Options): fails if Argument is no flag.
flag_options(untyped, Argument, Rest, Rest, [Option]) :-
    long_flag(Argument, Flag, Given),
    (   Given = [Text]
    ->  Name = Flag,
        ( atom_number(Text, Value) -> true ; Value = Text )
    ;   atom_concat(no_, Name, Flag)
    ->  Value = false
    ;   Name = Flag,
        Value = true
    ),
    Option =.. [Name, Value].
flag_options(typed(Module), Argument, Following, Rest, Options) :-
    (   member(Argument-Flag, ['-h'-h, '-?'-(?), '--help'-help]),
        \+ call(Module:opt_type, Flag, _, _)
    ->  argv_usage(Module:help),
        halt(0)
    ;   long_flag(Argument, Flag, Given)
    ->  Options = [Option],
        (   Given == [],
            ( atom_concat(no_, Positive, Flag) ; atom_concat(no, Positive, Flag) ),
            call(Module:opt_type, Positive, Name, Type),
            switch(Type, On)
        ->  ( On == true -> Option =.. [Name, false] ; Option =.. [Name, true] ),
            Rest = Following
        ;   typed_option(Module, Flag, Given, Following, Rest, Option)
        )
    ;   atom_chars(Argument, [-, Letter|Letters]),
        short_flags([Letter|Letters], Module, Following, Rest, Options)
    ).

% Given is [Text] for --flag=Text, or else [].
long_flag(Argument, Flag, Given) :-
    atom_concat('--', Body, Argument),
    (   sub_atom(Body, Before, _, After, =)
    ->  sub_atom(Body, 0, Before, _, Written),
        sub_atom(Body, _, After, 0, Text),
        Given = [Text]
    ;   Written = Body,
        Given = []
    ),
    atomic_list_concat(Words, -, Written),
    atomic_list_concat(Words, '_', Flag).

% In -vn7, the first letter that takes a value takes the rest.
short_flags([], _, Rest, Rest, []).
short_flags([Letter|Letters], Module, Following, Rest, [Option|Options]) :-
    (   ( Letters == [] ; call(Module:opt_type, Letter, _, Type), switch(Type, _) )
    ->  typed_option(Module, Letter, [], Following, Left, Option),
        short_flags(Letters, Module, Left, Rest, Options)
    ;   atom_chars(Text, Letters),
        typed_option(Module, Letter, [Text], Following, Rest, Option),
        Options = []
    ).

typed_option(Module, Flag, Given, Following, Rest, Option) :-
    spelling(Flag, Shown),
    (   call(Module:opt_type, Flag, Name, Type)
    ->  true
    ;   mistake(unknown_option(Module:Flag), 'there is no option ~w', [Shown])
    ),
    (   Given == [],
        switch(Type, Value)
    ->  Rest = Following
    ;   append(Given, Following, [Text|Rest])
    ->  (   value(Type, Text, Value)
        ->  true
        ;   mistake(value_type(Flag, Type, Text), '~w needs a value of the type ~q, but has ~q', [Shown, Type, Text])
        )
    ;   mistake(missing_value(Flag, Type), '~w needs a value', [Shown])
    ),
    Option =.. [Name, Value].

spelling(Flag, Shown) :-
    ( atom_length(Flag, 1) -> atom_concat(-, Flag, Shown) ; atom_concat('--', Flag, Shown) ).

switch(boolean, true).
switch(boolean(Value), Value).

value(Type, Text, Value) :-
    switch(Type, _),
    downcase_atom(Text, Word),
    member(Value-Words, [true-[true, yes, on, '1'], false-[false, no, off, '0']]),
    memberchk(Word, Words).
value(number, Text, Number) :- atom_number(Text, Number).
value(integer, Text, Integer) :- atom_number(Text, Integer), integer(Integer).
value(nonneg, Text, Integer) :- value(integer, Text, Integer), Integer >= 0.
value(natural, Text, Integer) :- value(integer, Text, Integer), Integer >= 1.
value(float, Text, Float) :- atom_number(Text, Number), Float is float(Number).
value(between(Low, High), Text, Number) :-
    ( integer(Low), integer(High) -> value(integer, Text, Number) ; value(float, Text, Number) ),
    Low =< Number,
    Number =< High.
value(atom, Atom, Atom).
value(oneof(Atoms), Atom, Atom) :- memberchk(Atom, Atoms).
value(string, Text, String) :- atom_string(Text, String).
value(file, File, File).
value(file(Mode), File, File) :- ( File == (-) -> true ; access_file(File, Mode) ).
value(directory, Directory, Directory) :- exists_directory(Directory).
value(term, Text, Term) :- catch(term_to_atom(Term, Text), error(syntax_error(_), _), fail).
value('|'(Either, Or), Text, Value) :- ( value(Either, Text, Value) ; value(Or, Text, Value) ).

%!  argv_usage(:Level) is det.
%   Lists on standard error the flags of opt_type/3, with what opt_help(Name, Text) and opt_meta(Name, Word) say.

argv_usage(Qualified) :-
    strip_module(Qualified, Module, _),
    forall(fact(Module:opt_help(help(header), Header)), format(user_error, '~w~n', [Header])),
    ( fact(Module:opt_help(help(usage), Usage)) -> true ; Usage = ' [options]' ),
    format(user_error, 'Usage:~w~n~nOptions:~n', [Usage]),
    findall(Name, fact(Module:opt_type(_, Name, _)), Named),
    list_to_set(Named, Names),
    forall(member(Name, Names), usage_line(Module, Name)),
    forall(fact(Module:opt_help(help(footer), Footer)), format(user_error, '~n~w~n', [Footer])).

usage_line(Module, Name) :-
    findall(Shown, ( fact(Module:opt_type(Flag, Name, _)), spelling(Flag, Shown) ), Spellings),
    atomic_list_concat(Spellings, ', ', Flags),
    once(fact(Module:opt_type(_, Name, Type))),
    (   switch(Type, _)
    ->  Word = ''
    ;   fact(Module:opt_meta(Name, Word))
    ->  true
    ;   functor(Type, Kind, _),
        upcase_atom(Kind, Word)
    ),
    ( fact(Module:opt_help(Name, Help)) -> true ; Help = '' ),
    format(user_error, '  ~w ~w ~t~30|~w~n', [Flags, Word, Help]).

fact(Goal) :-
    current_predicate(_, Goal),
    call(Goal).
