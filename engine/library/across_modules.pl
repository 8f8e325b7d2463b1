% Calling a goal in another module, and copying a predicate to one.

:- module(across_modules, [(@)/2, copy_predicate_clauses/2]).

:- meta_predicate @(:, +), copy_predicate_clauses(:, :).

%!  @(:Goal, +Module) is nondet.
%   Calls Goal in Module.

@(Goal, Module) :-
    strip_module(Goal, _, Plain),
    call(Module:Plain).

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
