% Built-ins of SWI-Prolog that a few course files call, and that belong to no family here.

:- module(sundries,
          [ (@)/2, with_mutex/2, set_prolog_stack/2, tty_clear/0, get_string_code/3, sub_atom_icasechk/3, var_number/2,
            write_length/3, nth_integer_root_and_remainder/4, copy_predicate_clauses/2
          ]).

:- meta_predicate @(:, +), with_mutex(+, 0), copy_predicate_clauses(:, :).

%!  @(:Goal, +Module) is nondet.
%   Calls Goal in Module.

@(Goal, Module) :-
    strip_module(Goal, _, Plain),
    call(Module:Plain).

%!  with_mutex(+Name, :Goal) is semidet.
%   The same as once(Goal), as an engine has only one thread.

with_mutex(_, Goal) :-
    once(Goal).

%!  set_prolog_stack(+Stack, +Setting) is det.
%   Succeeds, and changes nothing: the stacks grow as they need to, up to the limit that --stack-limit sets.

set_prolog_stack(Stack, Setting) :-
    must_be(atom, Stack),
    must_be(compound, Setting).

%!  tty_clear is det.
%   Clears the terminal's screen.

tty_clear :-
    write('\e[H\e[2J').

%!  get_string_code(+Index, +String, -Code) is det.
%   As string_code/3, but an Index out of range is an error.

get_string_code(Index, String, Code) :-
    must_be(integer, Index),
    string_length(String, Length),
    (   between(1, Length, Index)
    ->  string_code(Index, String, Code)
    ;   domain_error(range(1, Length), Index)
    ).

%!  sub_atom_icasechk(+Text, ?Start, +Part) is semidet.
%   Part is in Text, in any case, after Start characters.

sub_atom_icasechk(Text, Start, Part) :-
    downcase_atom(Text, LowerText),
    downcase_atom(Part, LowerPart),
    once(sub_atom(LowerText, Start, _, _, LowerPart)).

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

%!  nth_integer_root_and_remainder(+N, +Integer, -Root, -Remainder) is det.
%   Root is the Nth root of Integer, rounded towards zero, and Root^N + Remainder is Integer.

nth_integer_root_and_remainder(N, Integer, Root, Remainder) :-
    must_be(positive_integer, N),
    must_be(integer, Integer),
    (   Integer =:= 0
    ->  Root = 0
    ;   Integer < 0,
        N mod 2 =:= 0
    ->  throw(error(evaluation_error(undefined), _))
    ;   Size is abs(Integer),
        TooBig is 1 << (msb(Size) // N + 1),
        newton(TooBig, N, Size, Positive),
        Root is sign(Integer) * Positive
    ),
    Remainder is Integer - Root ^ N.

% From above, Newton's method falls steadily until it reaches the root.
newton(Guess, N, Power, Root) :-
    Next is ((N - 1) * Guess + Power // Guess ^ (N - 1)) // N,
    ( Next < Guess -> newton(Next, N, Power, Root) ; Root = Guess ).

%!  copy_predicate_clauses(:Source, :Target) is det.
%   Adds the clauses of one predicate to another of the same arity, which is made dynamic. Each is a Name/Arity.

copy_predicate_clauses(Source, Target) :-
    strip_module(Source, SourceModule, SourceName/Arity),
    strip_module(Target, TargetModule, TargetName/Arity),
    length(Arguments, Arity),
    From =.. [SourceName|Arguments],
    To =.. [TargetName|Arguments],
    dynamic(TargetModule:TargetName/Arity),
    forall(clause(SourceModule:From, Body), assertz(TargetModule:(To :- Body))).
