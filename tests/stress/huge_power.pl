% 2^(10^12) would need 125 GB: refuse it with an error before allocating.
% Answer: caught
% Memory: 64 MB

base(2).
main :- base(B), catch((X is B^(10^12), X > 0, R = finished), error(_, _), R = caught), write(R), nl.
