% library(ugraphs).
:- include('../cases').

case(vertices_edges_to_ugraph([e], [a-c,a-b,b-d,c-d,a-b], _)).
case(vertices([a-[b],b-[]], _)).
case(edges([a-[b,c],b-[c],c-[]], _)).
case(add_vertices([b-[]], [c,a,b], _)).
case(del_vertices([a-[b,c],b-[c],c-[a]], [b], _)).
case(add_edges([a-[b],b-[]], [b-c,a-a], _)).
case(del_edges([a-[b,c],b-[c],c-[]], [a-c,c-a,z-z], _)).
case(neighbours(a, [a-[b,c],b-[],c-[]], _)).
case(neighbors(z, [a-[]], _)).
case(transpose_ugraph([a-[b,c],b-[c],c-[]], _)).
case(transitive_closure([a-[b],b-[c],c-[b],d-[]], _)).
case(reachable(b, [a-[b],b-[c],c-[],d-[]], _)).
case(reachable(z, [a-[]], _)).
case(complement([a-[b],b-[b],c-[]], _)).
case(compose([a-[b],b-[c],c-[]], [b-[d],c-[a],d-[]], _)).
case(ugraph_union([a-[b],b-[]], [a-[c],c-[]], _)).
case(connect_ugraph([1-[2],2-[]], _, _)).
case(connect_ugraph([a-[]], _, _)).
case(top_sort([a-[b,c],b-[d],c-[d],d-[],e-[a],f-[]], _)).
case(top_sort([a-[x,y],b-[w,z],c-[],w-[],x-[],y-[],z-[]], _)).
case(top_sort([a-[b],b-[a]], _)).
