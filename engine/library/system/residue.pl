% The goals that wait on attributed variables: recording them, and turning them back into goals that can be shown.

:- module('$residue', [copy_term/3, frozen/2, call_residue_vars/2, '$suspend_on'/3]).

:- meta_predicate call_residue_vars(0, -).

% '$suspend_on'(+Variables, +Module, +Items): puts Items at the front of the list in each variable's attribute.
'$suspend_on'([], _, _).
'$suspend_on'([Variable|Variables], Module, Items) :-
    (   get_attr(Variable, Module, Older)
    ->  prepend(Items, Older, All),
        put_attr(Variable, Module, All)
    ;   put_attr(Variable, Module, Items)
    ),
    '$suspend_on'(Variables, Module, Items).

prepend([], List, List).
prepend([Item|Items], List, [Item|Rest]) :-
    prepend(Items, List, Rest).

%!  copy_term(+Term, -Copy, -Goals) is det.
%   Copy is a copy of Term with plain variables, and Goals would put Term's constraints on them.

copy_term(Term, Copy, Goals) :-
    term_attvars(Term, Variables),
    (   Variables == []
    ->  copy_term(Term, Copy),
        Goals = []
    ;   findall(Plain, copy_with_goals(Term, Variables, Plain), [Copy-Goals])
    ).

copy_with_goals(Term, Variables, Plain) :-
    variable_goals(Variables, Goals, []),
    !,
    copy_term_nat(Term-Goals, Plain).

variable_goals([]) --> [].
variable_goals([Variable|Variables]) -->
    (   { attvar(Variable), get_attrs(Variable, Attributes) }
    ->  module_goals(Attributes, Variable)
    ;   []
    ),
    variable_goals(Variables).

module_goals([], _) --> [].
module_goals(att(Module, Value, Others), Variable) -->
    (   { current_predicate(Module:attribute_goals/3) },
        call(Module:attribute_goals, Variable)
    ->  []
    ;   [put_attr(Variable, Module, Value)]
    ),
    module_goals(Others, Variable).

%!  call_residue_vars(:Goal, -Variables) is nondet.
%   Runs Goal. Variables are those that it has left with new or changed constraints, even if Goal does not hold them.
call_residue_vars(Goal, Variables) :-
    ( nb_current('$attributed', Outer) -> true ; Outer = false ),
    b_setval('$attributed', []),
    Start = start(_),
    call(Goal),
    b_getval('$attributed', Changed),
    ( Outer == false -> All = false ; prepend(Changed, Outer, All) ),
    b_setval('$attributed', All),
    term_attvars(Goal, Held),
    arg(1, Start, Marker),
    younger(Held, Marker, Candidates, Changed),
    still_attributed(Candidates, Found),
    sort(Found, Variables).

% A copy of a constrained variable is new too, though nothing has set its attributes.
younger([], _) --> [].
younger([Variable|Variables], Marker) --> ( { Variable @> Marker } -> [Variable] ; [] ), younger(Variables, Marker).

still_attributed([], []).
still_attributed([Term|Terms], Found) :-
    ( attvar(Term) -> Found = [Term|Rest] ; Found = Rest ),
    still_attributed(Terms, Rest).

%!  frozen(@Term, -Goal) is det.
%   Goal is the conjunction of the goals that wait on Term's variables, or `true`.

frozen(Term, Goal) :-
    term_attvars(Term, Attributed),
    all_attributes(Attributed, Attributes),
    term_variables(Attributed-Attributes, Variables),
    copy_term(Variables, Copies, Goals),
    share(Copies, Variables),
    conjunction(Goals, Goal).

all_attributes([], []).
all_attributes([Variable|Variables], [Attributes|Others]) :-
    get_attrs(Variable, Attributes),
    all_attributes(Variables, Others).

share([], []).
share([Copy|Copies], [Variable|Variables]) :-
    ( var(Copy) -> Copy = Variable ; true ),
    share(Copies, Variables).

conjunction([], true).
conjunction([Goal|Goals], Conjunction) :-
    (   Goals == []
    ->  Conjunction = Goal
    ;   Conjunction = (Goal, Rest),
        conjunction(Goals, Rest)
    ).
