% Grammar rules that take other rules: repetition and options.

:- module(dcg_high_order, [sequence//2, sequence//3, sequence//5, optional//2, foreach//2, foreach//3]).

:- meta_predicate
    sequence(3, ?, ?, ?), sequence(3, //, ?, ?, ?), sequence(//, 3, //, //, ?, ?, ?), optional(//, //, ?, ?),
    foreach(0, //, ?, ?), foreach(0, //, //, ?, ?).

%!  sequence(:Rule, ?Items)// is nondet.
%   Rule for each of Items in turn, longest first.

sequence(Rule, [Item|Items]) --> call(Rule, Item), sequence(Rule, Items).
sequence(_, []) --> [].

%!  sequence(:Rule, :Separator, ?Items)// is nondet.
%   Rule for each of Items, with Separator between them. A separator must be followed by an item.

sequence(Rule, Separator, Items) -->
    (   separated(Items, Rule, Separator)
    *-> []
    ;   { Items == [] }
    ->  []
    ;   { Items = [] },
        \+ call(Rule, _)
    ).

% Where the list does not say whether more items are due, a separator settles that, and the item before it.
separated([Item|Items], Rule, Separator) -->
    call(Rule, Item),
    (   { Items == [] }
    ->  []
    ;   { nonvar(Items) }
    ->  phrase(Separator),
        separated(Items, Rule, Separator)
    ;   phrase(Separator)
    ->  !,
        separated(Items, Rule, Separator)
    ;   { Items = [] }
    ).

%!  sequence(:Start, :Rule, :Separator, :End, ?Items)// is semidet.
%   As sequence//3, between Start and End.

sequence(Start, Rule, Separator, End, Items) -->
    phrase(Start),
    sequence(Rule, Separator, Items),
    phrase(End),
    !.

%!  optional(:Rule, :Default)// is semidet.
%   Rule if it matches, or else Default.

optional(Rule, Default) -->
    ( phrase(Rule) -> [] ; phrase(Default) -> [] ).

%!  foreach(:Generator, :Rule)// is nondet.
%   Rule, once for each answer of Generator.

foreach(Generator, Rule) -->
    foreach(Generator, Rule, []).

%!  foreach(:Generator, :Rule, :Separator)// is nondet.
%   Rule, once for each answer of Generator, with Separator between.

foreach(Generator, Rule, Separator) -->
    { term_variables(Generator, Generated),
      term_variables(Generated-Rule, All),
      append(Generated, Shared, All),
      findall(Shared-Rule, Generator, Instances)
    },
    each(Instances, Shared, Separator).

each([], _, _) --> [].
each([Shared-Rule|Instances], Shared, Separator) -->
    phrase(Rule),
    ( { Instances == [] } -> [] ; phrase(Separator) ),
    each(Instances, Shared, Separator).
