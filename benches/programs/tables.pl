% Joins over tables of facts, small ones in the source and large ones asserted, by first and later arguments.
% Answer: [1288,4800,6400]

:- dynamic(enrolled/3).
:- dynamic(student/2).

main :-
    (   between(1, 1500, S), City is S * 7 mod 12, assertz(student(S, City)),
        between(1, 4, K), Course is (S * K + K * K) mod 211, Mark is (S * 31 + K * 17) mod 100,
        assertz(enrolled(S, Course, Mark)), fail
    ;   between(1, 40, _), report(_), fail
    ;   report(Counts), write(Counts), nl
    ).

report([Rivals, Alike, Trips]) :- count(rivals, Rivals), count(alike, Alike), count(round_trip, Trips).

count(Query, N) :- findall(x, Query, Xs), length(Xs, N).

rivals :- enrolled(A, Course, Mark), Mark > 50, enrolled(B, Course, Other), Other > Mark, student(A, C), student(B, C).

alike :-
    between(1, 200, _), city(_, A, PeopleA, AreaA), city(_, B, PeopleB, AreaB), A \== B,
    abs(PeopleA * 100 // AreaA - PeopleB * 100 // AreaB) < 20.

round_trip :- between(1, 100, _), linked(A, B), linked(B, C), linked(C, D), B \== D, linked(D, A), A \== C.

linked(A, B) :- road(A, B).
linked(A, B) :- road(B, A).

city(0, ash, 520, 110).  city(1, birch, 130, 45).  city(2, cedar, 940, 300).  city(3, elm, 75, 30).
city(4, fir, 310, 64).  city(5, hazel, 220, 90).  city(6, larch, 680, 150).  city(7, maple, 45, 21).
city(8, oak, 1200, 260).  city(9, pine, 160, 52).  city(10, rowan, 390, 170).  city(11, yew, 88, 19).

road(ash, birch).  road(ash, cedar).  road(ash, fir).  road(birch, elm).  road(birch, hazel).  road(cedar, elm).
road(cedar, larch).  road(elm, maple).  road(fir, hazel).  road(fir, larch).  road(hazel, maple).
road(larch, maple).  road(larch, oak).  road(maple, pine).  road(oak, pine).  road(oak, rowan).  road(pine, yew).
road(rowan, yew).
