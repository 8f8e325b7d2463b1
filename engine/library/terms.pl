% Comparing and rewriting whole terms.

:- module(terms,
          [ variant/2, subsumes_chk/2, subsumes/2, term_subsumer/3, same_functor/2, same_functor/3, same_functor/4,
            mapargs/3, mapsubterms/3, foldsubterms/4, copy_term/4, copy_term_nat/4
          ]).

:- meta_predicate mapargs(2, ?, ?), mapsubterms(2, +, -), foldsubterms(3, +, +, -).

%!  variant(@Term1, @Term2) is semidet.
%   The old name of =@=/2.

variant(Term1, Term2) :-
    Term1 =@= Term2.

%!  subsumes_chk(@General, @Specific) is semidet.
%   The old name of subsumes_term/2.

subsumes_chk(General, Specific) :-
    subsumes_term(General, Specific).

%!  subsumes(?General, @Specific) is semidet.
%   Unifies the two terms if that binds no variable of Specific.

subsumes(General, Specific) :-
    subsumes_term(General, Specific),
    General = Specific.

%!  term_subsumer(+Term1, +Term2, -General) is det.
%   General is the most specific term of which both are instances: their least general generalisation.

term_subsumer(Term1, Term2, General) :-
    generalise(Term1, Term2, General, t, _).

% The table gives the variable that stands for each pair of differing subterms.
generalise(Term1, Term2, General, Before, After) :-
    (   Term1 == Term2
    ->  General = Term1,
        After = Before
    ;   compound(Term1),
        compound(Term2),
        same_functor(Term1, Term2)
    ->  compound_name_arguments(Term1, Name, Arguments1),
        compound_name_arguments(Term2, Name, Arguments2),
        foldl(generalise, Arguments1, Arguments2, Arguments, Before, After),
        compound_name_arguments(General, Name, Arguments)
    ;   get_assoc(Term1-Term2, Before, General)
    ->  After = Before
    ;   put_assoc(Term1-Term2, Before, General, After)
    ).

%!  same_functor(?Term1, ?Term2) is semidet.
%   The two terms have the same name and arity.

same_functor(Term1, Term2) :-
    same_functor(Term1, Term2, _, _).

%!  same_functor(?Term1, ?Term2, ?Arity) is semidet.
%   The two terms have the same name, and this Arity.

same_functor(Term1, Term2, Arity) :-
    same_functor(Term1, Term2, _, Arity).

%!  same_functor(?Term1, ?Term2, ?Name, ?Arity) is semidet.
%   The two terms have this Name and Arity.

same_functor(Term1, Term2, Name, Arity) :-
    ( nonvar(Term2) -> functor(Term2, Name, Arity) ; true ),
    functor(Term1, Name, Arity),
    functor(Term2, Name, Arity).

%!  mapargs(:Goal, ?Term1, ?Term2) is nondet.
%   As maplist/3, over the arguments of two terms with the same functor.

mapargs(Goal, Term1, Term2) :-
    same_functor(Term1, Term2),
    Term1 =.. [_|Arguments1],
    Term2 =.. [_|Arguments2],
    maplist(Goal, Arguments1, Arguments2).

%!  mapsubterms(:Goal, +Term, -NewTerm) is det.
%   Replaces each outermost subterm for which call(Goal, Old, New) succeeds. Variables are left alone.

mapsubterms(Goal, Term, NewTerm) :-
    (   nonvar(Term),
        call(Goal, Term, New)
    ->  NewTerm = New
    ;   compound(Term)
    ->  mapargs(mapsubterms(Goal), Term, NewTerm)
    ;   NewTerm = Term
    ).

%!  foldsubterms(:Goal, +Term, +Start, -End) is det.
%   As foldl/4, over the outermost subterms for which call(Goal, Subterm, Before, After) succeeds.

foldsubterms(Goal, Term, Start, End) :-
    (   nonvar(Term),
        call(Goal, Term, Start, After)
    ->  End = After
    ;   compound(Term)
    ->  compound_name_arguments(Term, _, Arguments),
        foldl(foldsubterms(Goal), Arguments, Start, End)
    ;   End = Start
    ).

%!  copy_term(+Variables, +Term, -NewVariables, -Copy) is det.
%   Copy is Term with new variables for those in Variables only. It shares the others with Term.

copy_term(Variables, Term, NewVariables, Copy) :-
    copy_some(copy_term, Variables-Term, NewVariables-Copy).

%!  copy_term_nat(+Variables, +Term, -NewVariables, -Copy) is det.
%   As copy_term/4, but the new variables have no attributes.

copy_term_nat(Variables, Term, NewVariables, Copy) :-
    copy_some(copy_term_nat, Variables-Term, NewVariables-Copy).

% The shape is copied bare, so that putting the shared variables back wakes nothing.
copy_some(Copier, Variables-Term, Result) :-
    term_variables(Variables, Renamed),
    term_variables(Renamed-Term, All),
    append(Renamed, Shared, All),
    call(Copier, Renamed, New),
    copy_term_nat(Renamed-Shared-(Variables-Term), Bare),
    Bare = New-Shared-Result.
