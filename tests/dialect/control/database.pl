% Adding, inspecting and removing clauses and recorded terms.

:- include('../cases').

:- dynamic colour/1, wet/1, empty/2.
:- dynamic([count/1, other:thing/1]).
:- discontiguous declared/1.

colour(red).
colour(green).
wet(grass) :- rain, \+ covered(grass).
fixed(1).
fixed(2).
opened(1).
doomed(1).

case((asserta(colour(blue)), assertz(colour(black)), findall(C, colour(C), _))).
case(retract(colour(_))).
case((retract((wet(_) :- _)), \+ wet(_))).
case((assertz((call_it(G) :- G)), clause(call_it(_), _))).
case((assertz(count(1)), assertz(count(2)), retractall(count(1)), count(_))).
case((retractall(fresh(_)), \+ fresh(_))).
case(empty(_, _)).
case(declared(_)).
case(retract(unheard_of(_))).
case(clause(fixed(_), _)).
case(clause(unheard_of(_), _)).
case(\+ \+ (assertz(marked(1), R), clause(H, B, R), writeq(H-B), erase(R), \+ marked(_))).
case(\+ \+ (nth_clause(fixed(_), 2, R), clause(H, _, R), nth_clause(_, N, R), writeq(H-N))).
case((assertz(other:thing(1)), other:thing(_), \+ current_predicate(thing/1))).
case((dynamic(opened/1), assertz(opened(2)), findall(N, opened(N), _))).
case((abolish(doomed/1), doomed(_))).
case(assertz(fixed(3))).
case(retract(fixed(_))).
case(retractall(fixed(_))).
case(assertz(_)).
case(assertz((_ :- true))).
case(assertz(_:a)).
case(assertz(4)).
case(assertz((a :- b, 4))).
case(assertz(((a, b) :- c))).
case(assertz(length(a, b))).
case(retract((atom(_) :- _))).
case(clause(_, _)).
case(clause(atom(_), _)).
case(abolish(atom/1)).
case(abolish(a/b)).
case(abolish(a)).
case(dynamic(a)).
case(dynamic(atom/1)).
case(findall(N, current_predicate(fixed/N), _)).
case(findall(H, current_predicate(fixed, H), _)).
case(once(current_predicate(empty/2))).
case(current_predicate(unheard_of/_)).
case(findall(M, current_predicate(M:thing/1), _)).
case(current_predicate(fixed)).
case(once(predicate_property(fixed(_), number_of_clauses(_)))).
case(once(predicate_property(empty(_, _), dynamic))).
case(predicate_property(fixed(_), dynamic)).
case(once(predicate_property(_ is _, built_in))).
case(once(predicate_property((_, _), built_in))).
case(predicate_property(append(_, _, _), built_in)).
case(once(predicate_property(append(_, _, _), defined))).
case(once(predicate_property(maplist(_, _), meta_predicate(_)))).
case(predicate_property(unheard_of(_), _)).
case(once(current_module(other))).
case((recordz(k, b), recorda(k, a), recordz(k, f(X, X)), findall(T, recorded(k, T), _))).
case(\+ \+ (once(recorded(k, a, R)), instance(R, T), writeq(T), erase(R), \+ recorded(k, a))).
case((recordz(key(1), v), once(recorded(key(2), _)), once(recorded(_, v)))).
case((forall(recorded(k, _, R), erase(R)), recorded(k, _))).
case(recorda(_, a)).
case(erase(nothing)).
