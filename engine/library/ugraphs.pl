% Directed graphs as lists of Vertex-Neighbours pairs, in which the vertices and each list of neighbours are sorted.

:- module(ugraphs,
          [ vertices_edges_to_ugraph/3, vertices/2, edges/2, neighbours/3, neighbors/3, add_vertices/3, add_edges/3,
            del_vertices/3, del_edges/3, ugraph_union/3, transpose_ugraph/2, complement/2, compose/3, reachable/3,
            transitive_closure/2, connect_ugraph/3, top_sort/2
          ]).

%!  vertices_edges_to_ugraph(+Vertices, +Edges, -Graph) is det.
%   Graph has these From-To edges, their ends, and any other Vertices.

vertices_edges_to_ugraph(Vertices, Edges, Graph) :-
    sort(Edges, SortedEdges),
    pairs_keys_values(SortedEdges, Froms, Tos),
    append([Vertices, Froms, Tos], All),
    sort(All, SortedVertices),
    group_pairs_by_key(SortedEdges, Groups),
    attach(SortedVertices, Groups, Graph).

attach([], _, []).
attach([Vertex|Vertices], Groups, [Vertex-Neighbours|Graph]) :-
    (   Groups = [From-Tos|Later],
        From == Vertex
    ->  Neighbours = Tos,
        attach(Vertices, Later, Graph)
    ;   Neighbours = [],
        attach(Vertices, Groups, Graph)
    ).

%!  vertices(+Graph, -Vertices) is det.
%   Vertices are Graph's vertices, sorted.

vertices(Graph, Vertices) :-
    pairs_keys(Graph, Vertices).

%!  edges(+Graph, -Edges) is det.
%   Edges are Graph's From-To edges, sorted.

edges(Graph, Edges) :-
    foldl(edges_from, Graph, Edges, []).

edges_from(From-Tos, Edges, Rest) :-
    foldl(edge(From), Tos, Edges, Rest).

edge(From, To, [From-To|Rest], Rest).

%!  neighbours(+Vertex, +Graph, -Neighbours) is semidet.
%   Neighbours are the vertices that an edge from Vertex leads to.

neighbours(Vertex, Graph, Neighbours) :-
    member(From-Tos, Graph),
    From == Vertex,
    !,
    Neighbours = Tos.

%!  neighbors(+Vertex, +Graph, -Neighbours) is semidet.
%   The same as neighbours/3.

neighbors(Vertex, Graph, Neighbours) :-
    neighbours(Vertex, Graph, Neighbours).

%!  add_vertices(+Graph, +Vertices, -Larger) is det.
%   Larger is Graph with these Vertices.

add_vertices(Graph, Vertices, Larger) :-
    vertices_edges_to_ugraph(Vertices, [], New),
    ugraph_union(Graph, New, Larger).

%!  add_edges(+Graph, +Edges, -Larger) is det.
%   Larger is Graph with these From-To edges.

add_edges(Graph, Edges, Larger) :-
    vertices_edges_to_ugraph([], Edges, New),
    ugraph_union(Graph, New, Larger).

%!  del_vertices(+Graph, +Vertices, -Smaller) is det.
%   Smaller is Graph without these Vertices and their edges.

del_vertices(Graph, Vertices, Smaller) :-
    sort(Vertices, Unwanted),
    convlist(without(Unwanted), Graph, Smaller).

without(Unwanted, From-Tos, From-Kept) :-
    \+ ord_memberchk(From, Unwanted),
    ord_subtract(Tos, Unwanted, Kept).

%!  del_edges(+Graph, +Edges, -Smaller) is det.
%   Smaller is Graph without these From-To edges.

del_edges(Graph, Edges, Smaller) :-
    vertices(Graph, Vertices),
    edges(Graph, All),
    sort(Edges, Unwanted),
    ord_subtract(All, Unwanted, Kept),
    vertices_edges_to_ugraph(Vertices, Kept, Smaller).

%!  ugraph_union(+Graph1, +Graph2, -Union) is det.
%   Union has the vertices and edges of both graphs.

ugraph_union(Graph1, Graph2, Union) :-
    append(Graph1, Graph2, Both),
    keysort(Both, Sorted),
    group_pairs_by_key(Sorted, Groups),
    maplist(unite, Groups, Union).

unite(From-Sets, From-Tos) :-
    ord_union(Sets, Tos).

%!  transpose_ugraph(+Graph, -Transposed) is det.
%   Transposed is Graph with every edge turned round.

transpose_ugraph(Graph, Transposed) :-
    vertices(Graph, Vertices),
    edges(Graph, Edges),
    transpose_pairs(Edges, Reversed),
    vertices_edges_to_ugraph(Vertices, Reversed, Transposed).

%!  complement(+Graph, -Complement) is det.
%   Complement has an edge between two different vertices just where Graph has none.

complement(Graph, Complement) :-
    vertices(Graph, Vertices),
    maplist(strangers(Vertices), Graph, Complement).

strangers(Vertices, From-Tos, From-Others) :-
    ord_add_element(Tos, From, Known),
    ord_subtract(Vertices, Known, Others).

%!  compose(+Graph1, +Graph2, -Composed) is det.
%   Composed has an edge for each edge of Graph1 followed by one of Graph2.

compose(Graph1, Graph2, Composed) :-
    ord_list_to_assoc(Graph2, Table),
    maplist(step_on(Table), Graph1, Joined),
    vertices(Graph2, Vertices),
    add_vertices(Joined, Vertices, Composed).

step_on(Table, From-Middles, From-Tos) :-
    one_step(Table, Middles, Tos).

one_step(Table, Froms, Tos) :-
    convlist(neighbours_in(Table), Froms, Sets),
    ord_union(Sets, Tos).

neighbours_in(Table, From, Tos) :-
    get_assoc(From, Table, Tos).

%!  reachable(+Vertex, +Graph, -Vertices) is semidet.
%   Vertices are Vertex and all that paths from it lead to.

reachable(Vertex, Graph, Vertices) :-
    ord_list_to_assoc(Graph, Table),
    get_assoc(Vertex, Table, _),
    spread([Vertex], Table, [Vertex], Vertices).

spread([], _, Reached, Reached).
spread([First|Others], Table, Before, Reached) :-
    one_step(Table, [First|Others], Next),
    ord_union(Before, Next, After, New),
    spread(New, Table, After, Reached).

%!  transitive_closure(+Graph, -Closure) is det.
%   Closure has an edge wherever Graph has a path.

transitive_closure(Graph, Closure) :-
    ord_list_to_assoc(Graph, Table),
    maplist(close_over(Table), Graph, Closure).

close_over(Table, From-Tos, From-Reached) :-
    spread(Tos, Table, Tos, Reached).

%!  connect_ugraph(+Graph, -Start, -Connected) is det.
%   Connected is Graph with a new vertex, Start, that has an edge to every other.

connect_ugraph(Graph, Start, Connected) :-
    vertices(Graph, Vertices),
    ( Vertices = [Least|_], number(Least) -> Start is Least - 1 ; Start = 0 ),
    Connected = [Start-Vertices|Graph].

%!  top_sort(+Graph, -Sorted) is semidet.
%   Sorted has every vertex before those that its edges lead to. Fails if Graph has a cycle.

top_sort(Graph, Sorted) :-
    transpose_ugraph(Graph, Transposed),
    pairs_keys_values(Transposed, Vertices, Sources),
    maplist(length, Sources, Degrees),
    pairs_keys_values(Pairs, Vertices, Degrees),
    convlist(no_edges_in, Pairs, Ready),
    ord_list_to_assoc(Pairs, Waiting),
    ord_list_to_assoc(Graph, Table),
    take_ready(Ready, Table, Waiting, Order),
    same_length(Order, Vertices),
    Sorted = Order.

no_edges_in(Vertex-0, Vertex).

% Kahn's algorithm. Waiting counts, for each vertex, the edges into it from vertices not yet taken.
take_ready([], _, _, []).
take_ready([Vertex|Ready], Table, Waiting, [Vertex|Order]) :-
    get_assoc(Vertex, Table, Tos),
    foldl(release, Tos, Ready-Waiting, NowReady-NowWaiting),
    take_ready(NowReady, Table, NowWaiting, Order).

release(Vertex, Ready-Waiting, NowReady-NowWaiting) :-
    get_assoc(Vertex, Waiting, Count, NowWaiting, Fewer),
    Fewer is Count - 1,
    ( Fewer =:= 0 -> NowReady = [Vertex|Ready] ; NowReady = Ready ).
