% The directives of format/2 that print numbers.

main :- forall(case(Template, Args), show(Template, Args)).

show(Template, Args) :-
    format("~w: ", [Template]),
    catch(format(Template, Args), error(Formal, _), print(Formal)),
    nl.

case("~d ~d ~d", [0, -42, 123456789012345678901234567890]).
case("~2d ~2d ~0d ~3d ~1d", [5, -5, 7, 123456, 0]).
case("~D ~2D ~D ~D ~2D ~D", [1234567, 1234567, -123456, 12, 5, 123456789012345678901234567890]).
case("~I ~2I", [1234567, 1234567]).
case("~d ~2f ~2f", [1+2, 1+2, pi]).
case("~d", [1.0]).
case("~d", [a]).
case("~d", [_]).
case("~f ~0f ~0f ~0f ~2f ~20f", [1.5, 0.5, 1.5, 2.5, 2.675, 0.1]).
case("~2f ~0f ~1f", [123456789012345678901234567890, -3, 7]).
case("~2f ~2f ~0f ~0f ~1f ~2f ~2f", [-0.0, -0.001, -0.4, 0.6, 0.05, 0.005, 1.0e22]).
case("~2f ~1f ~2f ~0f ~2f ~2f", [0.125, 0.25, 0.375, 3.5, 0.009, 99.999]).
case("~2f ~2f ~2f ~e ~g", [inf, nan, -inf, inf, nan]).
case("~e ~2e ~0e ~3e ~e ~e", [1.5, 12345.678, 15.0, 100, 1.0e-100, 123456789012345678901234567890]).
case("~g ~g ~g ~g ~3g ~g ~g", [1.5, 100000.0, 1.0e10, 0.00001, 3.14159, 3, 0.0]).
case("~*f", [3, 2.0]).
case("~8r ~16r ~16R ~2r ~36r", [64, 255, 255, -5, 123456789012345678901234567890]).
case("~1r", [5]).
case("~37r", [5]).
case("~8r", [1.0]).
