% Route finding: greedy, uniform cost and A*
:- use_module(library(heaps)).
:- use_module(library(assoc)).

road(arad,zerind,75). road(arad,sibiu,140). road(arad,timisoara,118). road(zerind,oradea,71).
road(oradea,sibiu,151). road(sibiu,fagaras,99). road(sibiu,rimnicu,80). road(rimnicu,pitesti,97).
road(rimnicu,craiova,146). road(craiova,pitesti,138). road(fagaras,bucharest,211). road(pitesti,bucharest,101).
h(arad,366). h(zerind,374). h(sibiu,253). h(timisoara,329). h(oradea,380). h(fagaras,176).
h(rimnicu,193). h(pitesti,100). h(craiova,160). h(bucharest,0).
connected(A,B,C) :- road(A,B,C) ; road(B,A,C).

f(astar,G,H,F) :- F is G+H.
f(greedy,_,H,H).

search(_,[_-n(G,[Goal|P])|_],Goal,G,[Goal|P]) :- !.
search(How,[_-n(G,[S|P])|Open],Goal,Cost,Path) :-
    flag(expanded,N,N+1),
    findall(F-n(G1,[X,S|P]), (connected(S,X,C), \+ memberchk(X,P), G1 is G+C, h(X,H), f(How,G1,H,F)), Kids),
    append(Open,Kids,All), keysort(All,Sorted), search(How,Sorted,Goal,Cost,Path).

dijkstra(Start,Dist) :- singleton_heap(H,0,Start), empty_assoc(A), loop(H,A,Dist).
loop(H,A,A) :- empty_heap(H), !.
loop(H,A,Dist) :- get_from_heap(H,D,X,H1),
    (   get_assoc(X,A,_) -> loop(H1,A,Dist)
    ;   put_assoc(X,A,D,A1),
        findall(D1-Y,(connected(X,Y,C),D1 is D+C),Next), list_to_heap(Next,H2), merge_heaps(H1,H2,H3),
        loop(H3,A1,Dist) ).

main :- forall(member(How,[greedy,astar]),
          ( flag(expanded,_,0), search(How,[0-n(0,[arad])],bucharest,C,R), reverse(R,P), flag(expanded,N,N),
            atomic_list_concat(P,' -> ',Text), format("~w:~t~8|~w (~d km, ~d nodes)~n",[How,Text,C,N]) )),
    dijkstra(arad,D), assoc_to_list(D,L), transpose_pairs(L,ByDistance), print(ByDistance), nl,
    aggregate_all(max(K,A-B),road(A,B,K),Longest), print(Longest), nl.
