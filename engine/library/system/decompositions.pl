% The global constraints that are made of simpler ones. A grammar lists the parts, which are then posted together in the
% name of the whole, so that answers and explanations show the goal that the program wrote.

:- module('$decompositions',
          [ '$fd_cardinality'/3, '$fd_cumulative'/2, '$fd_serialized'/2, '$fd_disjoint'/1, '$fd_automaton'/9,
            '$fd_transpose'/2
          ]).

:- use_module(library(clpfd)).

'$fd_cardinality'(Vars, Pairs, Options) :-
    '$fd_expect'(list, Options),
    (   memberchk(consistency(value), Options) -> ByFlow = false ; ByFlow = true ),
    (   memberchk(cost(Cost, Rows), Options)
    ->  '$fd_expect'(list, Vars),
        '$fd_expect'(list, Pairs),
        '$fd_expect'(list, Rows),
        prices(Vars, Rows, Pairs, Prices, Parts, [sum(Prices, #=, Cost)])
    ;   Parts = []
    ),
    '$fd_post_parts'(global_cardinality(Vars, Pairs, Options), [cardinality(Vars, Pairs, ByFlow)|Parts], Prices).

prices([], [], _, []) --> [].
prices([Var|Vars], [Row|Rows], Pairs, [Price|Prices]) -->
    { '$fd_expect'(integers, Row), price_list(Pairs, Row, Table) },
    [tuples_in([[Var, Price]], Table)],
    prices(Vars, Rows, Pairs, Prices).

price_list([], [], []).
price_list([Key-_|Pairs], [Price|Row], [[Key, Price]|Table]) :- price_list(Pairs, Row, Table).

'$fd_cumulative'(Tasks, Options) :-
    '$fd_expect'(list, Options),
    (   Options == [] -> Limit = 1
    ;   Options = [limit(Limit)] -> true
    ;   throw(error(domain_error(cumulative_options_empty_or_limit, Options), context(cumulative/2, _)))
    ),
    '$fd_post_parts'(cumulative(Tasks, Options), [cumulative(Tasks, Limit)], []).

'$fd_serialized'(Starts, Durations) :-
    '$fd_expect'(integers, Durations),
    '$fd_expect'(terms, Starts),
    spans(Starts, Durations, Spans),
    each_pair(Spans, Parts, []),
    '$fd_post_parts'(serialized(Starts, Durations), Parts, []).

spans([], [], []).
spans([Start|Starts], [Duration|Durations], [span(Start, Duration)|Spans]) :-
    Duration >= 0,
    spans(Starts, Durations, Spans).

'$fd_disjoint'(Rectangles) :-
    '$fd_expect'(list, Rectangles),
    boxes(Rectangles, Boxes),
    each_pair(Boxes, Parts, []),
    '$fd_post_parts'(disjoint2(Rectangles), Parts, []).

boxes([], []).
boxes([Rectangle|Rectangles], [box(span(X, Width), span(Y, Height))|Boxes]) :-
    Rectangle =.. [_, X, Width, Y, Height],
    '$fd_expect'(terms, [X, Width, Y, Height]),
    boxes(Rectangles, Boxes).

each_pair([]) --> [].
each_pair([First|Others]) --> apart_from(Others, First), each_pair(Others).

apart_from([], _) --> [].
apart_from([Other|Others], First) --> apart(First, Other), apart_from(Others, First).

apart(span(A, LengthA), span(B, LengthB)) --> ['$apart'(A, LengthA, B, LengthB)].
apart(box(X1, Y1), box(X2, Y2)) -->
    { gap(X1, X2, Across), gap(Y1, Y2, Down) },
    (   { has_length(X1), has_length(Y1), has_length(X2), has_length(Y2) }
    ->  [Across #\/ Down]
    ;   % A rectangle with no area is still in the way of one that its edge lies in.
        { starts_in(X1, X2, P), starts_in(X2, X1, Q), starts_in(Y1, Y2, R), starts_in(Y2, Y1, S) },
        [P #\/ Q #==> Down, R #\/ S #==> Across]
    ).

gap(span(A, LengthA), span(B, LengthB), A + LengthA #=< B #\/ B + LengthB #=< A).

starts_in(span(A, _), span(B, Length), B #=< A #/\ A #< B + Length).

has_length(span(_, Length)) :- '$fd_domain'(Length, Domain), '$fd_measure'(Domain, Min, _, _), integer(Min), Min > 0.

% Each step of the path is a row [From, Label, To] of one table, in which the nodes are numbered. If there are counters,
% the row also has the number of its arc's update, which picks their new values.
'$fd_automaton'(Goal, Sequence, Template, Vars, Nodes, Arcs, Counters, Initials, Finals) :-
    '$fd_expect'(terms, Vars),
    '$fd_expect'(list, Nodes),
    '$fd_expect'(list, Arcs),
    '$fd_expect'(list, Counters),
    '$fd_expect'(list, Initials),
    (   var(Sequence) -> Elements = Vars ; '$fd_expect'(list, Sequence), Elements = Sequence ),
    rows(Arcs, Counters, Rows, Names, Updates),
    ends(Nodes, source, Names, Sources),
    ends(Nodes, sink, Names, Sinks),
    path(Vars, First, Last, Steps),
    Parts = [tuples_in([[First]], Sources), tuples_in([[Last]], Sinks), tuples_in(Steps, Rows)|Counting],
    (   Counters == []
    ->  Counting = [],
        Finals = Initials
    ;   counting(Steps, Elements, Template-Counters-Updates, Initials, Reached, Values, Counting, Ending),
        same_values(Reached, Finals, Ending, [])
    ),
    own_variables(Steps, Own),
    '$fd_post_parts'(Goal, Parts, First-Own-Values).

rows(Arcs, Counters, Rows, Names, Updates) :-
    numbered_rows(Arcs, Counters, Rows, Names, Updates),
    close_list(Updates).

numbered_rows([], _, [], _, _).
numbered_rows([Arc|Arcs], Counters, [[From, Label, To, Number]|Rows], Names, Updates) :-
    (   Arc = arc(Source, Label, Target) -> Update = Counters ; Arc = arc(Source, Label, Target, Update) ),
    position(Source, Names, 1, From),
    position(Target, Names, 1, To),
    position(Update, Updates, 1, Number),
    numbered_rows(Arcs, Counters, Rows, Names, Updates).

% The position of a term in an open list of item(Term), to which it is added if it is new.
position(Term, Items, Here, Position) :-
    (   var(Items) -> Items = [item(Term)|_], Position = Here
    ;   Items = [item(Item)|_], Item == Term -> Position = Here
    ;   Items = [_|Later], Next is Here + 1, position(Term, Later, Next, Position)
    ).

close_list(List) :- ( var(List) -> List = [] ; List = [_|Rest], close_list(Rest) ).

ends([], _, _, []).
ends([Node|Nodes], Kind, Names, Rows) :-
    (   Node =.. [Kind, Name] -> position(Name, Names, 1, Number), Rows = [[Number]|Others] ; Rows = Others ),
    ends(Nodes, Kind, Names, Others).

path([], Node, Node, []).
path([Var|Vars], From, Last, [[From, Var, To, _]|Steps]) :- path(Vars, To, Last, Steps).

own_variables([], []).
own_variables([[_, _, To, Update]|Steps], [To-Update|Own]) :- own_variables(Steps, Own).

counting([], [], _, Reached, Reached, []) --> [].
counting([[_, _, _, Number]|Steps], [Element|Elements], Scheme, Before, Reached, [After-Choices|Values]) -->
    { copy_term_nat(Scheme, Element-Before-Updates), keep_others(Scheme, Updates) },
    candidates(Updates, Rows),
    { '$fd_transpose'(Rows, Choices) },
    picks(Choices, Number, After),
    counting(Steps, Elements, Scheme, After, Reached, Values).

% A variable of an update that is neither a counter nor in the template is the program's own, and is not renamed.
keep_others(Template-Counters-Original, Copy) :-
    term_variables(Template-Counters, Bound),
    term_variables(Bound-Original, All),
    drop(Bound, All, Free),
    copy_term_nat(Free-Original, Free-Copy).

drop([], Rest, Rest).
drop([_|Items], [_|Others], Rest) :- drop(Items, Others, Rest).

candidates([], []) --> [].
candidates([item(Exprs)|Updates], [Values|Rows]) --> same_values(Exprs, Values), candidates(Updates, Rows).

same_values([], []) --> [].
same_values([Expr|Exprs], [Value|Values]) --> [Value #= Expr], same_values(Exprs, Values).

picks([], _, []) --> [].
picks([Values|Choices], Number, [Value|After]) --> [element(Number, Values, Value)], picks(Choices, Number, After).

'$fd_transpose'(Rows, Columns) :-
    '$fd_expect'(list, Rows),
    lists(Rows),
    (   Rows = [First|_] -> columns(First, Rows, Columns) ; Columns = [] ).

lists([]).
lists([Row|Rows]) :- '$fd_expect'(list, Row), lists(Rows).

columns([], Rows, []) :- all_empty(Rows).
columns([_|More], Rows, [Column|Columns]) :- heads(Rows, Column, Tails), columns(More, Tails, Columns).

heads([], [], []).
heads([[Head|Tail]|Rows], [Head|Heads], [Tail|Tails]) :- heads(Rows, Heads, Tails).

all_empty([]).
all_empty([[]|Rows]) :- all_empty(Rows).
