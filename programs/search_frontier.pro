% search_frontier.pro: part of search.pro, which shows a search step by step, with its open and closed lists
%
% Every strategy is the same loop, as in Luger's textbook: take the first node
% from the open list, move it to the closed list, and add its children to the
% open list. They differ in which children they keep, and in where those go.
%
% A node is node(Key, Path, G, H). Path has its state first, G is the cost of
% that path, and H is the heuristic's value, or none. Key is Number-Place: the
% number of the expansion that made the node, and its place among those children.

:- module(search_frontier, [show_frontier/3, draw_frontier/4]).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(pairs)).
:- use_module('mistakes.pro').
:- use_module('search_problem.pro').
:- use_module('tables.pro').

% A longer list is printed with only this many of its nodes.
most_nodes_listed(20).

%!  show_frontier(+Strategy, +Start, +Goal) is det.
%   Prints the open and closed lists at each iteration of a search, with their
%   values. Strategy is as for compare_searches/3, or no_closed(Strategy).

show_frontier(Strategy, Start, Goal) :-
    plan(Strategy, Plan),
    \+ \+ ( run(text, Plan, Start, Goal, Ending, Search),
            summary(Strategy, Ending, Search, Summary),
            show_solution(Ending),
            print_text("~w", [Summary])
          ).

%!  draw_frontier(+Strategy, +Start, +Goal, +File) is det.
%   Writes that search's tree to File as an SVG picture, with the nodes numbered
%   in the order of their expansion, their g and h, and the path marked.

draw_frontier(Strategy, Start, Goal, File) :-
    plan(Strategy, Plan),
    \+ \+ ( run(picture, Plan, Start, Goal, Ending, Search),
            summary(Strategy, Ending, Search, Caption),
            search_tree(Ending, Search, Tree),
            term_text(Strategy, Title),
            system:draw_tree(Tree, File, [title(Title), caption(Caption)])
          ).

% ------------------------------------------------------------------ Strategies

%!  plan(+Strategy, -Plan) is det.
%   Plan is plan(Order, Repeats). Order says how the open list is kept. Repeats
%   says where a child's state is looked for before the child is kept: on the
%   open and closed lists, on its own path, or nowhere.

plan(Strategy, Plan) :-
    (   copy_term(Strategy, Given),
        once(strategy(Strategy, Plan)),
        Strategy =@= Given
    ->  true
    ;   not_a_strategy(Strategy)
    ).

strategy(dfs,                plan(stack,       lists)).
strategy(dfs_no_cycles,      plan(stack,       path)).
strategy(dfs_no_cycles_deep, plan(depth(0),    path)).
strategy(bfs,                plan(queue,       lists)).
strategy(hill,               plan(climb,       nowhere)).
strategy(best,               plan(highest,     lists)).
strategy(algorithm_a,        plan(oldest(h),   lists)).
strategy(algorithm_a(H),     plan(oldest(H),   lists)).
strategy(a_star,             plan(nearest(h),  lists)).
strategy(a_star(H),          plan(nearest(H),  lists)).
strategy(no_closed(Strategy), plan(Order, Repeats)) :-
    strategy(Strategy, plan(Order, _)),
    (   memberchk(Strategy, [dfs, hill]) -> Repeats = nowhere ; Repeats = path ).

% These two expand the least g + h. Among equals, one takes the oldest and the other the least h.
cost_heuristic(oldest(Heuristic), Heuristic).
cost_heuristic(nearest(Heuristic), Heuristic).

value_heuristic(climb, heuristic).
value_heuristic(highest, heuristic).

node_value(Order, State, Goal, H) :-
    (   ( cost_heuristic(Order, Heuristic) ; value_heuristic(Order, Heuristic) )
    ->  estimate(Heuristic, State, Goal, Estimate),
        H is Estimate
    ;   H = none
    ).

%!  join(+Order, +Children, +Open, -NewOpen) is det.

join(Order, Children, Open, NewOpen) :-
    (   memberchk(Order, [stack, depth(_), climb])
    ->  append(Children, Open, NewOpen)
    ;   append(Open, Children, All),
        (   Order == queue -> NewOpen = All ; predsort(compare_nodes(Order), All, NewOpen) )
    ).

compare_nodes(Order, Sign, Node1, Node2) :-
    (   goes_before(Order, Node1, Node2) -> Sign = (<) ; Sign = (>) ).

goes_before(highest, node(_, Path1, _, H1), node(_, Path2, _, H2)) :-
    (   H1 =:= H2 -> Path1 @> Path2 ; H1 > H2 ).
goes_before(oldest(_), node(Key1, _, G1, H1), node(Key2, _, G2, H2)) :-
    (   G1 + H1 =:= G2 + H2 -> Key1 @< Key2 ; G1 + H1 < G2 + H2 ).
goes_before(nearest(_), node(_, Path1, G1, H1), node(_, Path2, G2, H2)) :-
    F1 is G1 + H1,
    F2 is G2 + H2,
    priority(F1, H1, Path1) @< priority(F2, H2, Path2).

% ------------------------------------------------------------------- The loop

%!  run(+Medium, +Plan, +Start, +Goal, -Ending, -Search) is det.
%   Searches, and prints each iteration if Medium is text. Ending is found(Node),
%   exhausted or stopped(LimitKind). Search is the last search(Open, Closed, Record),
%   and Record is record(Count, Events): how many nodes have been expanded, and
%   what became of each, newest first.

run(Medium, Plan, Start, Goal, Ending, Search) :-
    run(Medium, Plan, Start, Goal, 0, Ending, Search).

% Iterative deepening starts again with a greater bound, for as long as the last one was reached.
run(Medium, plan(Order, Repeats), Start, Goal, Count, Ending, Search) :-
    node_value(Order, Start, Goal, H),
    Root = node(0-1, [Start], 0, H),
    First = search([Root], [], record(Count, [opened(Root)])),
    show_start(Medium, Order, First),
    loop(Medium, plan(Order, Repeats), Goal, First, Outcome, Last),
    (   Outcome == exhausted,
        Last = search(_, Closed, record(NewCount, _)),
        member(Node, Closed),
        at_bound(Order, Node)
    ->  Order = depth(Bound),
        Deeper is Bound + 1,
        run(Medium, plan(depth(Deeper), Repeats), Start, Goal, NewCount, Ending, Search)
    ;   Ending = Outcome,
        Search = Last
    ).

at_bound(depth(Bound), node(_, [_|Earlier], _, _)) :-
    length(Earlier, Bound).

loop(Medium, Plan, Goal, Search, Ending, Last) :-
    Search = search(Open, _, record(Count, _)),
    search_limit(inferences, Inferences),
    (   Open == []
    ->  Ending = exhausted, Last = Search
    ;   Open = [node(_, [State|_], _, _)|_],
        reached(Goal, State)
    ->  Open = [Node|_], Ending = found(Node), Last = Search
    ;   search_limit(iterations, Iterations),
        Count >= Iterations
    ->  Ending = stopped(iterations), Last = Search
    ;   call_with_inference_limit(expand(Plan, Goal, Search, Rejected, Next), Inferences, Result),
        (   Result == inference_limit_exceeded
        ->  Ending = stopped(inferences), Last = Search
        ;   is_too_big(Medium, Next)
        ->  Ending = stopped(drawn_states), Last = Search
        ;   show_iteration(Medium, Plan, Rejected, Next),
            loop(Medium, Plan, Goal, Next, Ending, Last)
        )
    ).

is_too_big(picture, search(_, _, record(_, Events))) :-
    findall(Key, drawn(Events, node(Key, _, _, _)), Keys),
    length(Keys, Nodes),
    search_limit(drawn_states, Most),
    Nodes > Most.

%!  expand(+Plan, +Goal, +Search, -Rejected, -Next) is det.
%   One iteration. Rejected are the neighbours that hill climbing turns down.

expand(plan(Order, Repeats), Goal, search([Node|Open], Closed, record(Count, Events)), Rejected,
       search(NewOpen, NewClosed, record(Number, NewEvents))) :-
    Number is Count + 1,
    Node = node(Key, Path, _, _),
    moves(Order, Node, Moves),
    exclude(returns(Repeats, Path), Moves, Onward),
    foldl(child(Order, Goal, Node, Number), Onward, Children, 1, _),
    partition(is_wanted(Order, Node, Children), Children, Wanted, Rejected),
    foldl(note_rejected, Rejected, [expanded(Key, Number)|Events], Noted),
    foldl(admit(Order, Repeats), Wanted,
          lists([], Open, [Node|Closed], Noted), lists(Backwards, Left, NewClosed, NewEvents)),
    reverse(Backwards, Kept),
    join(Order, Kept, Left, NewOpen).

% Moves has a Next-Cost for each move that the search of that name would make.
moves(Order, Node, Moves) :-
    Node = node(_, [State|_], _, _),
    (   at_bound(Order, Node)
    ->  Moves = []
    ;   cost_heuristic(Order, _)
    ->  findall(Next-Cost, step(State, Next, Cost), Moves)
    ;   findall(Next-Cost, step(State, Next, Cost), Costed),
        sort(2, @=<, Costed, CheapestFirst),
        findall(Next-Cost, ( step(State, Next), ( member(Next-Cost, CheapestFirst) -> true ; Cost = 1 ) ), Moves)
    ).

returns(path, Path, Next-_) :-
    \+ \+ member(Next, Path).

child(Order, Goal, node(_, Path, G, _), Number, Next-Cost, node(Number-Place, [Next|Path], NextG, H), Place, Later) :-
    NextG is G + Cost,
    node_value(Order, Next, Goal, H),
    Later is Place + 1.

% Hill climbing wants only the best neighbours, and only if they are better.
is_wanted(Order, node(_, _, _, Here), Children, node(_, _, _, H)) :-
    (   Order == climb
    ->  H > Here,
        \+ ( member(node(_, _, _, Other), Children), Other > H )
    ;   true
    ).

note_rejected(Node, Events, [rejected(Node)|Events]).

% A child whose state is on a list already is dropped, unless the search has a
% heuristic and the child's path is cheaper. Then it takes the old node's place.
admit(Order, Repeats, Child, lists(Kept, Open, Closed, Events), Lists) :-
    Child = node(_, [State|_], G, _),
    Old = node(OldKey, [OldState|_], OldG, _),
    (   Repeats == lists,
        member(List, [Kept, Open, Closed]),
        member(Old, List),
        OldState =@= State
    ->  (   G < OldG,
            \+ memberchk(Order, [stack, queue])
        ->  maplist(exclude(==(Old)), [Kept, Open, Closed], [NewKept, NewOpen, NewClosed]),
            Lists = lists([Child|NewKept], NewOpen, NewClosed, [opened(Child), replaced(OldKey)|Events])
        ;   Lists = lists(Kept, Open, Closed, [dropped|Events])
        )
    ;   Lists = lists([Child|Kept], Open, Closed, [opened(Child)|Events])
    ).

% -------------------------------------------------------------------- Printing

show_start(picture, _, _).
show_start(text, Order, Search) :-
    (   heading(Order, Heading) -> print_text("~w", [Heading]) ; true ),
    format("Start~n"),
    show_lists(Order, Search).

heading(Order, 'Each state is followed by (g + h = f). The least f goes first.') :-
    cost_heuristic(Order, _).
heading(Order, 'Each state is followed by its heuristic value. The highest goes first.') :-
    value_heuristic(Order, _).
heading(depth(Bound), Heading) :-
    format(atom(Heading), "With a depth bound of ~d:", [Bound]).

show_iteration(picture, _, _, _).
show_iteration(text, plan(Order, _), Rejected, Search) :-
    Search = search(_, [Node|_], record(Number, _)),
    node_text(Order, Node, Text),
    (   at_bound(Order, Node) -> Verb = 'at the bound:' ; Verb = expand ),
    print_text("~d. ~w ~w", [Number, Verb, Text]),
    (   Rejected == [] -> true ; show_list(Order, rejected, Rejected) ),
    show_lists(Order, Search).

show_lists(Order, search(Open, Closed, _)) :-
    show_list(Order, open, Open),
    show_list(Order, closed, Closed).

show_list(Order, Name, Nodes) :-
    most_nodes_listed(Most),
    length(First, Most),
    (   append(First, [Next|Others], Nodes)
    ->  length([Next|Others], Count),
        format(atom(More), "and ~D more", [Count]),
        maplist(node_text(Order), First, Shown),
        append(Shown, [More], Texts)
    ;   maplist(node_text(Order), Nodes, Texts)
    ),
    atomic_list_concat(Texts, ', ', Text),
    print_text("   ~w = [~w]", [Name, Text]).

node_text(Order, node(_, [State|_], G, H), Text) :-
    state_text(State, Name),
    (   cost_heuristic(Order, _)
    ->  F is G + H,
        format(atom(Text), "~w (~w + ~w = ~w)", [Name, G, H, F])
    ;   H == none
    ->  Text = Name
    ;   format(atom(Text), "~w (~w)", [Name, H])
    ).

state_text(State, Text) :-
    (   picture_of(State, Rows) -> grid_text(Rows, Text) ; term_text(State, Text) ).

show_solution(Ending) :-
    (   Ending = found(node(_, Backwards, _, _))
    ->  reverse(Backwards, Path),
        maplist(state_text, Path, Names),
        atomic_list_concat(Names, ', ', Text),
        print_text("path = [~w]", [Text])
    ;   true
    ).

%!  summary(+Strategy, +Ending, +Search, -Text) is det.

summary(Strategy, Ending, search(_, _, record(Count, Events)), Text) :-
    (   Count =:= 1 -> Noun = iteration ; Noun = iterations ),
    format(atom(After), "after ~D ~w", [Count, Noun]),
    ending_text(Ending, After, Outcome),
    (   memberchk(dropped, Events),
        \+ strategy(Strategy, plan(nearest(_), _))
    ->  functor(Strategy, Name, _),
        format(atom(Text),
               "~w~nRepeated states were dropped. The predicate ~w has no closed list: no_closed(~q) follows it.",
               [Outcome, Name, Strategy])
    ;   Text = Outcome
    ).

ending_text(found(node(_, _, Cost, _)), After, Text) :-
    format(atom(Text), "A goal is first on open ~w. Its path costs ~w.", [After, Cost]).
ending_text(exhausted, After, Text) :-
    format(atom(Text), "Open is empty ~w, so the search fails.", [After]).
ending_text(stopped(Kind), After, Text) :-
    search_limit(Kind, Limit),
    limit_text(Kind, Limit, Reason),
    format(atom(Text), "Stopped ~w~w; set_search_limit(~w, N) allows more.", [After, Reason, Kind]).

limit_text(iterations, _, '').
limit_text(inferences, Limit, Reason) :-
    format(atom(Reason), ", as the next takes over ~D inferences", [Limit]).
limit_text(drawn_states, Limit, Reason) :-
    format(atom(Reason), ", as the next makes over ~D nodes", [Limit]).

% --------------------------------------------------------------------- Drawing

drawn(Events, Node) :-
    member(Event, Events),
    ( Event = opened(Node) ; Event = rejected(Node) ).

search_tree(Ending, search(_, _, record(_, Events)), Tree) :-
    (   Ending = found(node(Key, _, _, _)) -> ancestors(Events, Key, Marked) ; Marked = [] ),
    once(drawn(Events, node(0-1, Path, G, H))),
    subtree(Events, Marked, node(0-1, Path, G, H), Tree).

% The keys of a node and of those above it.
ancestors(Events, Number-Place, [Number-Place|Above]) :-
    (   memberchk(expanded(Parent, Number), Events) -> ancestors(Events, Parent, Above) ; Above = [] ).

subtree(Events, Marked, node(Key, [State|_], G, H), tree(Label, [note(Note)|Attributes], Trees)) :-
    (   H == none -> format(atom(Values), "g = ~w", [G]) ; format(atom(Values), "g = ~w, h = ~w", [G, H]) ),
    (   memberchk(expanded(Key, Number), Events)
    ->  format(atom(Note), "#~d~n~w", [Number, Values]),
        findall(Place-Child, ( Child = node(Number-Place, _, _, _), drawn(Events, Child) ), Pairs),
        keysort(Pairs, Sorted),
        pairs_values(Sorted, Children),
        maplist(subtree(Events, Marked), Children, Trees)
    ;   fate(Events, Marked, Key, Fate),
        format(atom(Note), "~w~n~w", [Fate, Values]),
        Trees = []
    ),
    look(Events, Marked, Key, Look),
    term_text(State, Label),
    (   picture_of(State, Rows) -> Attributes = [grid(Rows)|Look] ; Attributes = Look ).

% Why a node has no number.
fate(Events, Marked, Key, Fate) :-
    (   Marked = [Key|_] -> Fate = goal
    ;   memberchk(replaced(Key), Events) -> Fate = replaced
    ;   memberchk(rejected(node(Key, _, _, _)), Events) -> Fate = rejected
    ;   Fate = open
    ).

look(Events, Marked, Key, Look) :-
    fate(Events, Marked, Key, Fate),
    (   Fate == goal -> Look = [style(success), branch(chosen)]
    ;   memberchk(Key, Marked) -> Look = [style(highlight), branch(chosen)]
    ;   Fate == open -> Look = []
    ;   Look = [style(faded), branch(cut)]
    ).
