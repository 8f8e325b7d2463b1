% library(lists): answers, their order, choice points and errors.
% `Goal ; fail` marks a goal whose last answer leaves a choice point in SWI-Prolog but none in Hornlet.
:- include('../cases').

case(member(_, [a,b,c])).
case(member(b, [a,b,c])).
case(member(a, _)).
case(member(_, [])).
case(member(_, foo)).
case(member(_, [a|b])).
case(memberchk(b, [a,b,c,b])).
case(memberchk(f(_), [a,f(1),f(2)])).
case(memberchk(z, [a,b])).
case(memberchk(z, [a|_])).
case(memberchk(z, [a|b])).
case(memberchk(z, foo)).
case(append([a], [b], _)).
case((append(_, _, [a,b]) ; fail)).
case(append(_, [b], [a,b])).
case(append([a], _, [a,b])).
case(append([[a],[],[b,c]], _)).
case((append([_,_], [a]) ; fail)).
case(append(_, _)).
case(append([[a]|foo], _)).
case((prefix(_, [a,b]) ; fail)).
case(prefix([a], [a,b])).
case(select(_, [a,b,c], _)).
case(select(b, [a,b,c], _)).
case((select(x, _, [a,b]) ; fail)).
case(select(_, [], _)).
case(select(a, [a,b,a], x, _)).
case(select(_, [a,b], _, _)).
case(select(a, _, x, [x,b,x])).
case(selectchk(a, [b,a,c,a], _)).
case(selectchk(z, [b], _)).
case(selectchk(a, [b,a,a], x, _)).
case(nextto(_, _, [1,2,3])).
case(nextto(1, _, [1,2,3])).
case(delete([a,b,a,f(_)], a, _)).
case(delete([f(1),g(2),f(3),_], f(_), _)).
case(delete(foo, a, _)).
case(delete(_, a, _)).
case(nth0(1, [a,b,c], _)).
case(nth0(_, [a,b,c], _)).
case(nth0(_, [a,b,a], a)).
case(nth0(3, [a,b,c], _)).
case(nth0(2, _, x)).
case(nth0(-1, [a], _)).
case(nth0(a, [a], _)).
case(nth0(1.0, [a,b], _)).
case(nth0(_, _, x)).
case(nth1(1, [a,b,c], _)).
case(nth1(9, [a,b,c,d,e,f,g,h,i,j], _)).
case(nth1(_, [a,b,c], _)).
case(nth1(_, [], _)).
case(nth1(0, [a], _)).
case(nth1(-1, [a], _)).
case(nth1(1+1, [a,b], _)).
case(nth1(2, foo, _)).
case(nth0(1, [a,b,c], _, _)).
case(nth0(_, [a,b,c], _, _)).
case(nth0(1, _, x, [a,b])).
case((nth0(_, _, x, [a,b]) ; fail)).
case(nth0(-1, [a], _, _)).
case(nth0(a, [a], _, _)).
case(nth1(2, [a,b,c], _, _)).
case(nth1(_, [a,b], _, _)).
case(nth1(3, _, x, [a,b])).
case(nth1(0, [a], _, _)).
case(nth1(-1, [a], _, _)).
case(nth1(a, [a], _, _)).
case(last([a,b,c], _)).
case(last([], _)).
case(last(_, x)).
case(proper_length([a,b], _)).
case(proper_length([a|_], _)).
case(proper_length(foo, _)).
case(same_length([a,b], _)).
case(same_length(_, [a,b])).
case(same_length(_, _)).
case(reverse([a,b,c], _)).
case(reverse(_, [a,b,c])).
case(reverse(_, _)).
case(reverse(foo, _)).
case(reverse([a,b], [a,b])).
case(permutation([1,2,3], _)).
case(permutation(_, [1,2,3])).
case(permutation([1,2], [2,1])).
case(permutation([1,2], [2])).
case(permutation([a|_], [b,a])).
case(permutation(_, _)).
case(permutation(foo, _)).
case(permutation([a], foo)).
case(flatten([a,[b,[c,[]],_],[[d]]], _)).
case(flatten(a, _)).
case(flatten(_, _)).
case(flatten([a|_], _)).
case(flatten([a|b], _)).
case(flatten([[a]], [[a]])).
case(clumped([a,a,b,a,c,c], _)).
case(clumped([], _)).
case(max_member(_, [1,a,f(x),2.0])).
case(max_member(_, [])).
case(max_member(_, [1,1.0])).
case(min_member(_, [b,a,c])).
case(min_member(_, [3-a,1-z,1-b])).
case(max_member(@=<, _, [b,c,a])).
case(max_member(=<, _, [1,2,2.0])).
case(min_member(=<, _, [3,1,1.0])).
case(min_member(=<, _, [])).
case(sum_list([1,2.5,3], _)).
case(sum_list([], _)).
case(sum_list([1+2,3], _)).
case(sum_list([a], _)).
case(sum_list([_], _)).
case(sumlist([1,2], _)).
case(max_list([1,3,2], _)).
case(max_list([], _)).
case(max_list([a], _)).
case(max_list([1,a], _)).
case(max_list([1+1,1], _)).
case(min_list([2,1.0,3], _)).
case(min_list([], _)).
case(numlist(1, 5, _)).
case(numlist(3, 3, _)).
case(numlist(3, 2, _)).
case(numlist(3, 1, _)).
case(numlist(_, 1, _)).
case(numlist(1, a, _)).
case(numlist(1.0, 2, _)).
case(is_set([a,b,_,_])).
case(is_set([a,b,a])).
case(is_set([a|_])).
case(is_set(foo)).
case(list_to_set([b,a,X,b,1,1.0,_,X,a], _)).
case(list_to_set([a|_], _)).
case(list_to_set(foo, _)).
case(intersection([a,b,c,b], [b,c,d], _)).
case(intersection([], foo, _)).
case(intersection([_], [a,b], _)).
case(intersection([a], [a], [])).
case(union([a,b,a], [b,c], _)).
case(union([], foo, _)).
case(union([a], [a], [a,a])).
case(subset([a,c], [c,b,a])).
case(subset([a,z], [a])).
case(subset([_], [a,b])).
case(subtract([a,b,c,a], [a], _)).
case(subtract([f(_),g], [f(1)], _)).
case(subtract([a], [a], [a])).
