% Trimming, ordering and grouping a goal's answers, as SQL does rows.

:- module(solution_sequences,
          [ limit/2, offset/2, call_nth/2, findnsols/4, findnsols/5, distinct/1, distinct/2, reduced/1, reduced/3,
            order_by/2, group_by/4
          ]).

:- meta_predicate
    limit(+, 0), offset(+, 0), call_nth(0, ?), findnsols(+, ?, 0, -), findnsols(+, ?, 0, -, ?), distinct(0),
    distinct(?, 0), reduced(0), reduced(?, 0, +), order_by(+, 0), group_by(?, ?, 0, -).

%!  limit(+Count, :Goal) is nondet.
%   The first Count answers of Goal.

limit(Count, Goal) :-
    (   Count == infinite
    ->  call(Goal)
    ;   Count > 0,
        numbered(Goal, Nth),
        ( Nth >= Count -> ! ; true )
    ).

%!  offset(+Count, :Goal) is nondet.
%   The answers of Goal after the first Count.

offset(Count, Goal) :-
    (   Count >= 0
    ->  numbered(Goal, Nth),
        Nth > Count
    ;   domain_error(not_less_than_zero, Count)
    ).

%!  call_nth(:Goal, ?Nth) is nondet.
%   Goal has just given its Nth answer.

call_nth(Goal, Nth) :-
    (   var(Nth)
    ->  numbered(Goal, Nth)
    ;   must_be(integer, Nth),
        Nth >= 1
    ->  once(numbered(Goal, Nth))
    ;   domain_error(not_less_than_one, Nth)
    ).

numbered(Goal, Nth) :-
    Counter = count(0),
    call(Goal),
    arg(1, Counter, Before),
    Count is Before + 1,
    nb_setarg(1, Counter, Count),
    Nth = Count.

%!  findnsols(+Count, ?Template, :Goal, -List) is nondet.
%   As findall/3, for the first Count answers. Backtracking gives the next Count.

findnsols(Count, Template, Goal, List) :-
    findnsols(Count, Template, Goal, List, []).

%!  findnsols(+Count, ?Template, :Goal, -List, ?Tail) is nondet.
%   As findnsols/4, with Tail in place of the empty list at the end.

findnsols(Count, Template, Goal, List, Tail) :-
    must_be(nonneg, Count),
    copy_term(Template-Goal, Answer-Search),
    Chunk = chunk(0, []),
    (   Count > 0,
        call_cleanup(Search, Finished = true),
        add_answer(Chunk, Answer, Size),
        ( Finished == true -> ! ; Size =:= Count )
    ;   true
    ),
    arg(1, Chunk, Taken),
    arg(2, Chunk, Slots),
    nb_setarg(1, Chunk, 0),
    findall(Found, (between(1, Taken, Index), arg(Index, Slots, Found)), List, Tail).

% The slots double when they are full, so that each answer is copied only a few times.
add_answer(Chunk, Answer, Size) :-
    arg(1, Chunk, Before),
    arg(2, Chunk, Slots),
    Size is Before + 1,
    nb_setarg(1, Chunk, Size),
    (   functor(Slots, _, Room),
        Size =< Room
    ->  nb_setarg(Size, Slots, Answer)
    ;   Slots =.. [_|Answers],
        length(Spare, Size),
        append(Answers, [Answer|Spare], All),
        Larger =.. [slots|All],
        nb_setarg(2, Chunk, Larger)
    ).

%!  distinct(:Goal) is nondet.
%   The answers of Goal, without repeats.

distinct(Goal) :-
    term_variables(Goal, Witness),
    distinct(Witness, Goal).

%!  distinct(?Witness, :Goal) is nondet.
%   The answers of Goal that give Witness a value that no earlier answer gave it.

distinct(Witness, Goal) :-
    empty_nb_set(Seen),
    call(Goal),
    add_nb_set(Witness, Seen, true).

%!  reduced(:Goal) is nondet.
%   As distinct/1, in bounded memory: a repeat may get through after 10,000 other answers.

reduced(Goal) :-
    term_variables(Goal, Witness),
    reduced(Witness, Goal, []).

%!  reduced(?Witness, :Goal, +Options) is nondet.
%   As distinct/2, but forgets what it has seen on passing the option size_limit(Count).

reduced(Witness, Goal, Options) :-
    '$check_options'(reduced/3, Options, [size_limit(_)]),
    option(size_limit(Limit), Options, 10000),
    empty_nb_set(Empty),
    Memory = memory(_),
    nb_setarg(1, Memory, Empty),
    call(Goal),
    arg(1, Memory, Seen),
    add_nb_set(Witness, Seen, true),
    size_nb_set(Seen, Size),
    ( Size > Limit -> nb_setarg(1, Memory, Empty) ; true ).

%!  order_by(+Orders, :Goal) is nondet.
%   The answers of Goal, sorted by a list of asc(Term) and desc(Term), the most significant first.

order_by(Orders, Goal) :-
    must_be(list, Orders),
    ( Orders == [] -> domain_error(non_empty_list, Orders) ; true ),
    maplist(order_key, Orders, Directions, Keys),
    term_variables(Goal, Variables),
    Row =.. [row, Variables|Keys],
    findall(Row, Goal, Rows),
    sort_by_columns(Directions, 2, Rows, Sorted),
    member(Row, Sorted).

order_key(Order, Direction, Key) :-
    must_be(nonvar, Order),
    (   Order = asc(Key)
    ->  Direction = (@=<)
    ;   Order = desc(Key)
    ->  Direction = (@>=)
    ;   domain_error(order_specifier, Order)
    ).

% Sorting is stable, so the most significant column goes last.
sort_by_columns([], _, Rows, Rows).
sort_by_columns([Direction|Directions], Column, Rows, Sorted) :-
    Next is Column + 1,
    sort_by_columns(Directions, Next, Rows, PartlySorted),
    sort(Column, Direction, PartlySorted, Sorted).

%!  group_by(+By, +Template, :Goal, -Bag) is nondet.
%   For each value of By, Bag has an instance of Template from each answer of Goal with that value.

group_by(By, Template, Goal, Bag) :-
    term_variables(By-Template, Named),
    term_variables(Named-Goal, All),
    append(Named, Others, All),
    bagof(Template, Others^Goal, Bag).
