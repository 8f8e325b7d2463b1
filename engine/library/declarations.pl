% Declarations of SWI-Prolog's that are about what Hornlet does not do, such as saving a state. They change no answer.

:- module(declarations,
          [ (volatile)/1, require/1, expects_dialect/1, index/1, license/1, license/2, noprofile/1, non_terminal/1
          ]).

:- meta_predicate require(:).

%!  volatile(+Indicators) is det.
%   Does nothing: it leaves predicates out of a saved state, and Hornlet saves none.

volatile(Indicators) :-
    must_be(nonvar, Indicators).

%!  require(:Indicators) is det.
%   Raises an error unless each of a list of predicates is built in, in the library, or defined.

require(Module:Indicators) :-
    must_be(list, Indicators),
    forall(member(Indicator, Indicators), must_exist(Module, Indicator)).

must_exist(Module, Indicator) :-
    (   Indicator = Name/Arity -> true
    ;   Indicator = Name//Shown -> Arity is Shown + 2
    ;   type_error(predicate_indicator, Indicator)
    ),
    functor(Head, Name, Arity),
    (   predicate_property(Module:Head, defined) -> true ; existence_error(procedure, Name/Arity) ).

%!  expects_dialect(+Dialect) is det.
%   Says which Prolog the file was written for. Any but swi and iso gets a warning, as no other is imitated.

expects_dialect(Dialect) :-
    must_be(atom, Dialect),
    (   memberchk(Dialect, [swi, iso])
    ->  true
    ;   print_message(warning, format("the dialect `~q` is not imitated, so the file is read as SWI-Prolog", [Dialect]))
    ).

%!  index(+Head) is det.
%   Does nothing: any argument is indexed when that helps.

index(Head) :-
    must_be(callable, Head).

%!  license(+License) is det.
%!  license(+License, +Component) is det.
%   Does nothing: it tells a reader the terms on which the file may be used.

license(License) :-
    must_be(atom, License).

license(License, _) :-
    must_be(atom, License).

%!  noprofile(+Indicators) is det.
%   Does nothing: profile/1 counts every predicate of the program.

noprofile(Indicators) :-
    must_be(nonvar, Indicators).

%!  non_terminal(+Indicators) is det.
%   Does nothing: it tells a reader that the predicates are grammar rules.

non_terminal(Indicators) :-
    must_be(nonvar, Indicators).
