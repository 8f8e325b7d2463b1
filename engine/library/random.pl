% Random numbers and random choices from lists. set_random/1 seeds them all.

:- module(random,
          [ random/1, random/3, random_between/3, maybe/0, maybe/1, maybe/2, random_member/2, random_select/3,
            random_permutation/2, random_subseq/3, random_perm2/4, random_numlist/4, randset/3, randseq/3, getrand/1,
            setrand/1
          ]).

%!  random(-Float) is det.
%   Float is a random number between 0.0 and 1.0.

random(Float) :-
    Float is random_float.

%!  random(+Low, +High, -Number) is det.
%   Number is at least Low and less than High: an integer if both are, or else a float.

random(Low, High, Number) :-
    (   integer(Low),
        integer(High)
    ->  Number is Low + random(High - Low)
    ;   must_be(number, Low),
        must_be(number, High),
        Number is Low + (High - Low) * random_float
    ).

%!  random_between(+Low, +High, -Integer) is semidet.
%   Integer is chosen from Low to High, both included. Fails if High is less than Low.

random_between(Low, High, Integer) :-
    must_be(integer, Low),
    must_be(integer, High),
    Low =< High,
    Integer is Low + random(High - Low + 1).

%!  maybe is semidet.
%   Succeeds half of the time.

maybe :-
    random(2) =:= 0.

%!  maybe(+Probability) is semidet.
%   Succeeds with this Probability.

maybe(Probability) :-
    must_be(between(0.0, 1.0), Probability),
    random_float < Probability.

%!  maybe(+Times, +OutOf) is semidet.
%   Succeeds with probability Times/OutOf.

maybe(Times, OutOf) :-
    must_be(nonneg, Times),
    must_be(nonneg, OutOf),
    (   Times =< OutOf
    ->  random(OutOf) < Times
    ;   domain_error(not_less_than_zero, OutOf - Times)
    ).

%!  random_member(-Element, +List) is semidet.
%   Element is chosen from List. Fails if List is empty.

random_member(Element, List) :-
    must_be(list, List),
    length(List, Length),
    Length > 0,
    Index is random(Length),
    nth0(Index, List, Element).

%!  random_select(?Element, ?List, ?Rest) is semidet.
%   Takes a random Element out of List, leaving Rest; or, given Rest, puts Element in at a random place.

random_select(Element, List, Rest) :-
    (   is_list(List)
    ->  length(List, Places),
        Places > 0
    ;   var(List)
    ->  must_be(list, Rest),
        length([Element|Rest], Places)
    ;   must_be(list, List)
    ),
    Index is random(Places),
    nth0(Index, List, Element, Rest).

%!  random_permutation(?List, ?Shuffled) is det.
%   Shuffled has the elements of List in a random order. Either may be given.

random_permutation(List, Shuffled) :-
    (   var(List)
    ->  shuffle(Shuffled, List)
    ;   shuffle(List, Shuffled)
    ).

shuffle(List, Shuffled) :-
    must_be(list, List),
    with_random_keys(List, Pairs),
    keysort(Pairs, Sorted),
    pairs_values(Sorted, Shuffled).

with_random_keys([], []).
with_random_keys([Element|Elements], [Key-Element|Pairs]) :-
    Key is random(1 << 56),
    with_random_keys(Elements, Pairs).

%!  random_subseq(?List, ?Chosen, ?Rest) is det.
%   Deals each element of List at random to Chosen or to Rest, keeping their order; or, given those, riffles them.

random_subseq(List, Chosen, Rest) :-
    (   var(List)
    ->  must_be(list, Chosen),
        must_be(list, Rest),
        length(Chosen, ChosenCount),
        length(Rest, RestCount),
        riffle(Chosen, ChosenCount, Rest, RestCount, List)
    ;   must_be(list, List),
        partition(by_chance(0.5), List, Chosen, Rest)
    ).

by_chance(Probability, _) :-
    maybe(Probability).

riffle([], _, Ys, _, Ys).
riffle([X|Xs], XCount, Ys, YCount, [First|List]) :-
    (   random(XCount + YCount) < XCount
    ->  First = X,
        Fewer is XCount - 1,
        riffle(Xs, Fewer, Ys, YCount, List)
    ;   Ys = [First|Later],
        Fewer is YCount - 1,
        riffle([X|Xs], XCount, Later, Fewer, List)
    ).

%!  random_perm2(?A, ?B, ?X, ?Y) is semidet.
%   X and Y are A and B, in a random order.

random_perm2(A, B, X, Y) :-
    (   maybe
    ->  X-Y = A-B
    ;   X-Y = B-A
    ).

%!  random_numlist(+Probability, +Low, +High, -List) is det.
%   List has each integer from Low to High with this Probability.

random_numlist(Probability, Low, High, List) :-
    findall(Integer, (between(Low, High, Integer), maybe(Probability)), List).

%!  randset(+Count, +Max, -Set) is semidet.
%   Set is a sorted list of Count different integers from 1 to Max.

randset(Count, Max, Set) :-
    must_be(nonneg, Count),
    must_be(integer, Max),
    Count =< Max,
    First is Max - Count + 1,
    sample(First, Max, t, Chosen),
    assoc_to_keys(Chosen, Set).

% Floyd's algorithm, which draws just once for each element.
sample(Top, Max, Before, Chosen) :-
    (   Top > Max
    ->  Chosen = Before
    ;   Drawn is 1 + random(Top),
        ( get_assoc(Drawn, Before, _) -> New = Top ; New = Drawn ),
        put_assoc(New, Before, chosen, After),
        Next is Top + 1,
        sample(Next, Max, After, Chosen)
    ).

%!  randseq(+Count, +Max, -List) is semidet.
%   As randset/3, in a random order.

randseq(Count, Max, List) :-
    randset(Count, Max, Set),
    shuffle(Set, List).

%!  getrand(-State) is det.
%   State is a term with which setrand/1 repeats the random numbers that come next.

getrand(State) :-
    State is random(1 << 56),
    set_random(seed(State)).

%!  setrand(+State) is det.
%   Goes back to a State from getrand/1.

setrand(State) :-
    set_random(seed(State)).
