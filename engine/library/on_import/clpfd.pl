% Constraints over integers. The solver is in src/clpfd; this file declares its predicates, and says the few that are
% made of others.

:- module(clpfd,
          [ op(760, yfx, #<==>), op(750, xfy, #==>), op(750, yfx, #<==), op(740, yfx, #\/), op(730, yfx, #\),
            op(720, yfx, #/\), op(710, fy, #\), op(700, xfx, #=), op(700, xfx, #\=), op(700, xfx, #<),
            op(700, xfx, #=<), op(700, xfx, #>), op(700, xfx, #>=), op(700, xfx, in), op(700, xfx, ins),
            op(700, xfx, in_set), op(450, xfx, ..),
            (#=)/2, (#\=)/2, (#<)/2, (#=<)/2, (#>)/2, (#>=)/2, (in)/2, (ins)/2, domain/3,
            (#\)/1, (#/\)/2, (#\/)/2, (#\)/2, (#==>)/2, (#<==)/2, (#<==>)/2, zcompare/3,
            label/1, labeling/2, indomain/1, show_labeling/2, draw_labeling/3,
            all_different/1, all_distinct/1, sum/3, scalar_product/4, count/4, nvalue/2, minimum/2, maximum/2,
            element/3, tuples_in/2, global_cardinality/2, global_cardinality/3, circuit/1, chain/2, lex_chain/1,
            cumulative/1, cumulative/2, serialized/2, disjoint2/1, automaton/3, automaton/8, transpose/2,
            fd_var/1, fd_dom/2, fd_inf/2, fd_sup/2, fd_size/2, fd_degree/2, fd_set/2, (in_set)/2,
            is_fdset/1, empty_fdset/1, empty_interval/2, fdset_parts/4, fdset_interval/3, fdset_singleton/2,
            fdset_min/2, fdset_max/2, fdset_size/2, list_to_fdset/2, fdset_to_list/2, range_to_fdset/2,
            fdset_to_range/2, fdset_add_element/3, fdset_del_element/3, fdset_member/2, fdset_eq/2, fdset_subset/2,
            fdset_disjoint/2, fdset_intersect/2, fdset_intersection/3, fdset_subtract/3, fdset_union/2, fdset_union/3,
            fdset_complement/2
          ]).

attr_unify_hook(Attribute, Value) :- '$fd_unified'(Attribute, Value).

attribute_goals(Var, Goals, Rest) :- '$fd_goals'(Var, Goals, Rest).

%!  #=(?X, ?Y) is semidet.
%   The integer expressions X and Y are equal. Unlike is/2, it works whichever of their variables are known.
X #= Y :- '$fd_post'(X #= Y).

%!  #\=(?X, ?Y) is semidet.
%   The integer expressions X and Y differ.
X #\= Y :- '$fd_post'(X #\= Y).

%!  #<(?X, ?Y) is semidet.
%   The integer expression X is less than Y.
X #< Y :- '$fd_post'(X #< Y).

%!  #=<(?X, ?Y) is semidet.
%   The integer expression X is at most Y.
X #=< Y :- '$fd_post'(X #=< Y).

%!  #>(?X, ?Y) is semidet.
%   The integer expression X is greater than Y.
X #> Y :- '$fd_post'(X #> Y).

%!  #>=(?X, ?Y) is semidet.
%   The integer expression X is at least Y.
X #>= Y :- '$fd_post'(X #>= Y).

%!  in(?X, +Domain) is semidet.
%   X is an integer in Domain, which is written like `1..9`, `0..sup` or `1..3 \/ 7`.
X in Domain :- '$fd_post'(X in Domain).

%!  ins(+Vars, +Domain) is semidet.
%   Every element of the list Vars is an integer in Domain.
Vars ins Domain :- '$fd_post'(Vars ins Domain).

%!  domain(+Vars, +Min, +Max) is semidet.
%   The same as `Vars ins Min..Max`.
domain(Vars, Min, Max) :- Vars ins Min..Max.

%!  #\(?P) is semidet.
%   The constraint P does not hold.
#\ P :- '$fd_post'(#\ P).

%!  #/\(?P, ?Q) is semidet.
%   The constraints P and Q both hold. Here and in the other connectives, a variable stands for 0 (false) or 1 (true).
P #/\ Q :- '$fd_post'(P #/\ Q).

%!  #\/(?P, ?Q) is semidet.
%   At least one of the constraints P and Q holds.
P #\/ Q :- '$fd_post'(P #\/ Q).

%!  #\(?P, ?Q) is semidet.
%   Exactly one of the constraints P and Q holds.
P #\ Q :- '$fd_post'(P #\ Q).

%!  #==>(?P, ?Q) is semidet.
%   If the constraint P holds, so does Q.
P #==> Q :- '$fd_post'(P #==> Q).

%!  #<==(?P, ?Q) is semidet.
%   The constraint P holds if Q does.
P #<== Q :- '$fd_post'(P #<== Q).

%!  #<==>(?P, ?Q) is semidet.
%   The constraint P holds exactly if Q does. `B #<==> X #> 3` makes B the truth value of the comparison.
P #<==> Q :- '$fd_post'(P #<==> Q).

%!  zcompare(?Order, ?X, ?Y) is semidet.
%   Like compare/3 for integers, but X and Y need not be known yet.
zcompare(Order, X, Y) :-
    (   integer(X), integer(Y)
    ->  compare(Found, X, Y),
        Order = Found
    ;   '$fd_compare'(Order, X, Y)
    ).

%!  label(+Vars) is nondet.
%   Tries the values of Vars, from the first variable and the least value on. Each must have a finite domain.
label(Vars) :- '$fd_labeling'([], Vars).

%!  labeling(+Options, +Vars) is nondet.
%   Like label/1. Options pick the variable (leftmost, ff, ffc, min, max), the value (up, down) and the kind of choice
%   (step, enum, bisect). With min(Expr) or max(Expr) the best solution comes first.
labeling(Options, Vars) :- '$fd_labeling'(Options, Vars).

%!  indomain(?X) is nondet.
%   Tries the values of X, from the least.
indomain(X) :- '$fd_labeling'([], [X]).

%!  show_labeling(+Options, +Vars) is det.
%   Prints the tree that labeling/2 searches: each choice, the domains that it narrows, and each dead end with its cause.
%   Binds nothing.
show_labeling(Options, Vars) :-
    '$fd_labeling_tree'(Options, Vars, text, Text),
    write(Text).

%!  draw_labeling(+Options, +Vars, +File) is det.
%   Writes the tree of show_labeling/2 to File as an SVG picture.
draw_labeling(Options, Vars, File) :-
    '$fd_labeling_tree'(Options, Vars, picture, Picture),
    setup_call_cleanup(open(File, write, Stream, [encoding(utf8)]), write(Stream, Picture), close(Stream)).

%!  all_different(+Vars) is semidet.
%   No two of Vars are equal. When one gets a value, that is taken from the others.
all_different(Vars) :- '$fd_post'(all_different(Vars)).

%!  all_distinct(+Vars) is semidet.
%   Like all_different/1, but it removes every value that cannot be part of a solution, which takes longer.
all_distinct(Vars) :- '$fd_post'(all_distinct(Vars)).

%!  sum(+Vars, +Comparison, ?Expr) is semidet.
%   The sum of Vars compares so with Expr, as in `sum(Vars, #=, 10)`.
sum(Vars, Comparison, Expr) :- '$fd_post'(sum(Vars, Comparison, Expr)).

%!  scalar_product(+Factors, +Vars, +Comparison, ?Expr) is semidet.
%   Like sum/3, with each of Vars multiplied by its integer in Factors.
scalar_product(Factors, Vars, Comparison, Expr) :- '$fd_post'(scalar_product(Factors, Vars, Comparison, Expr)).

%!  count(?Value, +Vars, +Comparison, ?Expr) is semidet.
%   The number of Vars that equal Value compares so with Expr.
count(Value, Vars, Comparison, Expr) :- '$fd_post'(count(Value, Vars, Comparison, Expr)).

%!  nvalue(?Count, +Vars) is semidet.
%   Vars have Count different values.
nvalue(Count, Vars) :- '$fd_post'(nvalue(Count, Vars)).

%!  minimum(?Min, +Vars) is semidet.
%   Min is the least of Vars.
minimum(Min, Vars) :- '$fd_post'(minimum(Min, Vars)).

%!  maximum(?Max, +Vars) is semidet.
%   Max is the greatest of Vars.
maximum(Max, Vars) :- '$fd_post'(maximum(Max, Vars)).

%!  element(?N, +Vars, ?Value) is semidet.
%   The Nth of Vars, counting from 1, equals Value.
element(N, Vars, Value) :- '$fd_post'(element(N, Vars, Value)).

%!  tuples_in(+Tuples, +Rows) is semidet.
%   Each list of variables in Tuples equals one of the lists of integers in Rows.
tuples_in(Tuples, Rows) :- '$fd_post'(tuples_in(Tuples, Rows)).

%!  global_cardinality(+Vars, +Pairs) is semidet.
%   Each of Vars is a key in Pairs, and for each Key-Count there, Count of them equal Key.
global_cardinality(Vars, Pairs) :-
    '$fd_post_parts'(global_cardinality(Vars, Pairs), [cardinality(Vars, Pairs, true)], []).

%!  global_cardinality(+Vars, +Pairs, +Options) is semidet.
%   The option consistency(value) prunes less and sooner. With cost(Cost, Rows), each variable has a row that prices each
%   key, and Cost is the total.
global_cardinality(Vars, Pairs, Options) :- '$fd_cardinality'(Vars, Pairs, Options).

%!  circuit(+Vars) is semidet.
%   The Ith of Vars is the node that follows node I, on one tour of all the nodes.
circuit(Vars) :- '$fd_post'(circuit(Vars)).

%!  chain(+Vars, +Comparison) is semidet.
%   Each of Vars compares so with the next, as in `chain(Vars, #<)`.
chain(Vars, Comparison) :- '$fd_post'(chain(Vars, Comparison)).

%!  lex_chain(+Lists) is semidet.
%   The lists of variables are in dictionary order. Equal ones are allowed.
lex_chain(Lists) :- '$fd_post'(lex_chain(Lists)).

%!  cumulative(+Tasks) is semidet.
%   The same as cumulative/2 with limit(1).
cumulative(Tasks) :- '$fd_post_parts'(cumulative(Tasks), [cumulative(Tasks, 1)], []).

%!  cumulative(+Tasks, +Options) is semidet.
%   Each of Tasks is task(Start, Duration, End, Usage, Name). Those that run at one time use no more than the option
%   limit(Most) allows.
cumulative(Tasks, Options) :- '$fd_cumulative'(Tasks, Options).

%!  serialized(+Starts, +Durations) is semidet.
%   No two of the tasks with these starts and durations overlap.
serialized(Starts, Durations) :- '$fd_serialized'(Starts, Durations).

%!  disjoint2(+Rectangles) is semidet.
%   No two of Rectangles overlap. Each is a term like r(X, Width, Y, Height).
disjoint2(Rectangles) :- '$fd_disjoint'(Rectangles).

%!  automaton(+Vars, +Nodes, +Arcs) is semidet.
%   Vars are the labels along some path of arc(From, Label, To) from a source(Node) to a sink(Node).
automaton(Vars, Nodes, Arcs) :- '$fd_automaton'(automaton(Vars, Nodes, Arcs), _, _, Vars, Nodes, Arcs, [], [], _).

%!  automaton(?Sequence, ?Template, +Vars, +Nodes, +Arcs, +Counters, +Initials, ?Finals) is semidet.
%   Like automaton/3, with Counters that go from Initials to Finals. An arc(From, Label, To, Exprs) gives their new
%   values, in terms of Counters and of Template, which stands for the current element of Sequence.
automaton(Sequence, Template, Vars, Nodes, Arcs, Counters, Initials, Finals) :-
    Goal = automaton(Sequence, Template, Vars, Nodes, Arcs, Counters, Initials, Finals),
    '$fd_automaton'(Goal, Sequence, Template, Vars, Nodes, Arcs, Counters, Initials, Finals).

%!  transpose(+Rows, ?Columns) is semidet.
%   Columns lists the columns of Rows, which is a list of lists of one length.
transpose(Rows, Columns) :- '$fd_transpose'(Rows, Columns).

%!  fd_var(@Term) is semidet.
%   Term is a variable that has a domain.
fd_var(Term) :- get_attr(Term, clpfd, _).

%!  fd_dom(?X, -Domain) is det.
%   Domain is the one that X has now.
fd_dom(X, Domain) :- '$fd_domain'(X, Domain).

%!  fd_inf(?X, -Min) is det.
%   Min is the least value that X can have, or `inf`.
fd_inf(X, Min) :- '$fd_domain'(X, Domain), '$fd_measure'(Domain, Min, _, _).

%!  fd_sup(?X, -Max) is det.
%   Max is the greatest value that X can have, or `sup`.
fd_sup(X, Max) :- '$fd_domain'(X, Domain), '$fd_measure'(Domain, _, Max, _).

%!  fd_size(?X, -Size) is det.
%   Size is the number of values that X can have, or `sup`.
fd_size(X, Size) :- '$fd_domain'(X, Domain), '$fd_measure'(Domain, _, _, Size).

%!  fd_degree(?X, -Count) is det.
%   Count is the number of propagators that have been attached to X.
fd_degree(X, Count) :- '$fd_degree'(X, Count).

%!  fd_set(?X, -Set) is det.
%   Set is the domain of X as an FD set. Here that is a domain in its simplest form, and the empty one is `1..0`.
fd_set(X, Set) :- '$fd_domain'(X, Set).

%!  in_set(?X, +Set) is semidet.
%   X is in the FD set.
X in_set Set :- '$fd_post'(X in_set Set).

%!  is_fdset(@Term) is semidet.
%   Term is an FD set.
is_fdset(Term) :- ground(Term), catch('$fd_set'(Term, Term), error(domain_error(_, _), _), fail).

%!  empty_fdset(?Set) is semidet.
%   Set is the FD set with no values.
empty_fdset(1..0).

%!  empty_interval(+Min, +Max) is semidet.
%   No integer lies from Min to Max.
empty_interval(Min, Max) :- ( ( Min == sup ; Max == inf ) -> true ; '$fd_set'(Min..Max, 1..0) ).

%!  fdset_parts(?Set, ?Min, ?Max, ?Rest) is semidet.
%   The first interval of Set is Min..Max, and Rest is the FD set of the others.
fdset_parts(Set, Min, Max, Rest) :-
    (   var(Set)
    ->  '$fd_set'(Min..Max \/ Rest, Set)
    ;   true
    ),
    first_interval(Set, Min, Max),
    fdset_subtract(Set, Min..Max, Rest).

first_interval(Earlier \/ _, Min, Max) :- !, first_interval(Earlier, Min, Max).
first_interval(Part, Min, Max) :- Part \== 1..0, '$fd_measure'(Part, Min, Max, _).

%!  fdset_interval(?Set, ?Min, ?Max) is semidet.
%   Set is the one interval Min..Max.
fdset_interval(Set, Min, Max) :- fdset_parts(Set, Min, Max, 1..0).

%!  fdset_singleton(?Set, ?Value) is semidet.
%   Set has the one element Value.
fdset_singleton(Value..Value, Value) :- integer(Value).

%!  fdset_min(+Set, -Min) is semidet.
%   Min is the least element of Set, or `inf`.
fdset_min(Set, Min) :- '$fd_measure'(Set, Min, _, Size), Size \== 0.

%!  fdset_max(+Set, -Max) is semidet.
%   Max is the greatest element of Set, or `sup`.
fdset_max(Set, Max) :- '$fd_measure'(Set, _, Max, Size), Size \== 0.

%!  fdset_size(+Set, -Size) is det.
%   Size is the number of elements of Set, or `sup`.
fdset_size(Set, Size) :- '$fd_measure'(Set, _, _, Size).

%!  list_to_fdset(+Values, -Set) is det.
%   Set is the FD set of a list of integers.
list_to_fdset(Values, Set) :- '$fd_expect'(integers, Values), fdset_union(Values, Set).

%!  fdset_to_list(+Set, -Values) is semidet.
%   Values lists the elements of a finite FD set, in order.
fdset_to_list(Set, Values) :- \+ fdset_size(Set, sup), findall(Value, fdset_member(Value, Set), Values).

%!  range_to_fdset(+Domain, -Set) is det.
%   Set is the FD set of a domain as in/2 takes it.
range_to_fdset(Domain, Set) :- '$fd_set'(Domain, Set).

%!  fdset_to_range(+Set, -Domain) is det.
%   Domain is the FD set as in/2 takes it.
fdset_to_range(Set, Domain) :- '$fd_set'(Set, Domain).

%!  fdset_add_element(+Set, +Value, -Larger) is det.
%   Larger is Set with Value in it.
fdset_add_element(Set, Value, Larger) :- '$fd_set'(Set \/ Value..Value, Larger).

%!  fdset_del_element(+Set, +Value, -Smaller) is det.
%   Smaller is Set without Value.
fdset_del_element(Set, Value, Smaller) :- fdset_subtract(Set, Value..Value, Smaller).

%!  fdset_member(?Value, +Set) is nondet.
%   Value is an element of Set, which must be finite if Value is unbound.
fdset_member(Value, Set) :-
    (   var(Value)
    ->  \+ fdset_size(Set, sup),
        each_value(Set, Value)
    ;   integer(Value),
        Value in Set
    ).

each_value(Earlier \/ Last, Value) :- !, ( each_value(Earlier, Value) ; each_value(Last, Value) ).
each_value(Part, Value) :- '$fd_measure'(Part, Min, Max, _), between(Min, Max, Value).

%!  fdset_eq(+Set1, +Set2) is semidet.
%   The FD sets have the same elements.
fdset_eq(Set1, Set2) :- '$fd_set'(Set1, Same), '$fd_set'(Set2, Same).

%!  fdset_subset(+Set1, +Set2) is semidet.
%   Every element of Set1 is in Set2.
fdset_subset(Set1, Set2) :- fdset_subtract(Set1, Set2, 1..0).

%!  fdset_disjoint(+Set1, +Set2) is semidet.
%   The FD sets have no element in common.
fdset_disjoint(Set1, Set2) :- fdset_intersection(Set1, Set2, 1..0).

%!  fdset_intersect(+Set1, +Set2) is semidet.
%   The FD sets have an element in common.
fdset_intersect(Set1, Set2) :- \+ fdset_disjoint(Set1, Set2).

%!  fdset_intersection(+Set1, +Set2, -Common) is det.
%   Common has the elements that are in both FD sets.
fdset_intersection(Set1, Set2, Common) :- '$fd_set'(\ (\ Set1 \/ \ Set2), Common).

%!  fdset_subtract(+Set1, +Set2, -Rest) is det.
%   Rest has the elements of Set1 that are not in Set2.
fdset_subtract(Set1, Set2, Rest) :- '$fd_set'(\ (\ Set1 \/ Set2), Rest).

%!  fdset_union(+Set1, +Set2, -Union) is det.
%   Union has the elements of both FD sets.
fdset_union(Set1, Set2, Union) :- '$fd_set'(Set1 \/ Set2, Union).

%!  fdset_union(+Sets, -Union) is det.
%   Union has the elements of all the FD sets in a list.
fdset_union(Sets, Union) :- '$fd_expect'(list, Sets), joined(Sets, 1..0, Domain), '$fd_set'(Domain, Union).

joined([], Domain, Domain).
joined([Set|Sets], Earlier, Domain) :- joined(Sets, Earlier \/ Set, Domain).

%!  fdset_complement(+Set, -Others) is det.
%   Others has the integers that are not in Set.
fdset_complement(Set, Others) :- '$fd_set'(\ Set, Others).
