% Lists of options, each written Name(Value) or Name = Value.

:- module(option, [option/2, option/3, select_option/3, select_option/4, merge_options/3]).

%!  option(?Option, +Options) is semidet.
%   Option unifies with the first option of its name in Options.

option(Option, Options) :-
    select_option(Option, Options, _).

%!  option(?Option, +Options, +Default) is semidet.
%   As option/2, but the option's value is Default if Options lacks it.

option(Option, Options, Default) :-
    select_option(Option, Options, _, Default).

%!  select_option(?Option, +Options, -Rest) is semidet.
%   As option/2, and Rest has the other options.

select_option(Option, Options, Rest) :-
    find(Option, Options, Found, Rest),
    Option = Found.

find(Option, Options, Found, Rest) :-
    must_be(list, Options),
    functor(Option, Name, Arity),
    functor(Found, Name, Arity),
    select(Written, Options, Others),
    standard_form(Written, Found),
    !,
    Rest = Others.

standard_form(Written, Option) :-
    (   Written = (Name = Value)
    ->  Option =.. [Name, Value]
    ;   Option = Written
    ).

%!  select_option(?Option, +Options, -Rest, +Default) is semidet.
%   As option/3, and Rest has the other options.

select_option(Option, Options, Rest, Default) :-
    (   find(Option, Options, Found, Others)
    ->  Option = Found,
        Rest = Others
    ;   arg(1, Option, Default),
        Rest = Options
    ).

%!  merge_options(+New, +Old, -Merged) is det.
%   Merged has the options in New, and those in Old that New does not name, sorted by name.

merge_options(New, Old, Merged) :-
    append([New, Old], Written),
    maplist(standard_form, Written, Options),
    map_list_to_pairs(option_name, Options, Pairs),
    sort(1, @<, Pairs, Firsts),
    pairs_values(Firsts, Merged).

option_name(Option, Name) :-
    functor(Option, Name, _).
