% Floating point: the area of the Mandelbrot set on a grid, and an integral.
% Answer: 2500-4918

main :-
    (   between(1, 10, _), run(_), fail
    ;   run(Result), write(Result), nl
    ).

run(Inside-Rounded) :-
    findall(x, (between(0, 119, I), between(0, 79, J), X is I / 40.0 - 2.0, Y is J / 40.0 - 1.0,
                stays(100, X, Y, 0.0, 0.0)), Points),
    length(Points, Inside),
    integral(100000, 0.00005, 0.0, Area), Rounded is round(Area * 10000).

stays(0, _, _, _, _) :- !.
stays(N, X, Y, Re, Im) :-
    Re * Re + Im * Im =< 4.0,
    Re1 is Re * Re - Im * Im + X, Im1 is 2.0 * Re * Im + Y, M is N - 1,
    stays(M, X, Y, Re1, Im1).

integral(0, _, Area, Area) :- !.
integral(N, Step, Area0, Area) :-
    X is (N - 0.5) * Step, Area1 is Area0 + sqrt(X) * sin(X) * exp(-X) * Step, M is N - 1,
    integral(M, Step, Area1, Area).
