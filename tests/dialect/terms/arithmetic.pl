% Arithmetic: values, types of results, and errors.

:- include('../cases').

case(_ is 7//2).
case(_ is -7//2).
case(_ is 7 div -2).
case(_ is -7 div 2).
case(_ is 7 mod -2).
case(_ is -7 mod 2).
case(_ is -7 rem 2).
case(_ is -2/2).
case(_ is -3/2).
case(_ is 47/10).
case(_ is 1.1*3).
case(_ is 1/3.0).
case(_ is 2+3.5).
case(_ is 5/\3).
case(_ is 5\/3).
case(_ is 5 xor 3).
case(_ is \ 5).
case(_ is -5>>1).
case(_ is 1<<70).
case(_ is -(1<<70)>>69).
case(_ is -(1<<70)/\(1<<71)).
case(_ is 7^40).
case(_ is 7^40//7^38).
case(_ is -(7^40) mod 1000).
case(_ is 7^40 rem -1000).
case(_ is -(7^40) div 7^39).
case(_ is gcd(6^30, 15^30)).
case(_ is msb(1<<70)).
case(_ is 7^40/7^39).
case(_ is 7^40/3).
case(_ is 7^40*0.5).
case(_ is float(7^40)).
case(_ is abs(-3)).
case(_ is sign(-2.5)).
case(_ is sign(7^40)).
case(_ is ceiling(2.1)).
case(_ is floor(-2.1)).
case(_ is round(0.5)).
case(_ is truncate(-2.9)).
case(_ is sqrt(16)).
case(_ is sqrt(2)).
case(_ is exp(1)).
case(_ is log(10)).
case(_ is log10(1000)).
case(_ is sin(1)).
case(_ is cos(1)).
case(_ is tan(1)).
case(_ is asin(1)).
case(_ is acos(0.5)).
case(_ is atan(1)).
case(_ is atan2(1, -1)).
case(_ is sinh(1)).
case(_ is cosh(1)).
case(_ is tanh(1)).
case(_ is asinh(1)).
case(_ is acosh(2)).
case(_ is atanh(0.5)).
case(_ is pi).
case(_ is 2**0.5).
case(_ is 10** -2).
case(_ is min(2, 1.5)).
case(_ is max(2, 1.5)).
case(_ is popcount(255)).
case(_ is lsb(12)).

case(_ is 2** -1).
case(_ is 2^ -1).
case(_ is 1^ -1).
case(_ is -1^ -1).
case(_ is 0^ -1).
case(_ is 0** -1).
case(_ is 0.0** -1).
case(_ is 0^0).
case(_ is 0.0^0).
case(_ is 0.0**0).
case(_ is 0**0.0).
case(_ is 2**2).
case(_ is 2**2.0).
case(_ is 2^2.0).
case(_ is -8**0.5).
case(_ is -8.0^0.5).
case(_ is 1**2.0).
case(_ is 1^2.5).
case(_ is 1.0**0).
case(_ is 2.5**0).
case(_ is -1**2.0).
case(_ is 0**2.0).
case(_ is 0**2.5).
case(_ is 0** -2.0).
case(_ is 4/2).
case(_ is 1/0).
case(_ is 1/0.0).
case(_ is 0/0.0).
case(_ is 0/0).
case(_ is 0.0/0).
case(_ is 1//0).
case(_ is 1 mod 0).
case(_ is 1.0//2).
case(_ is 1 div 0).
case(_ is 1 rem 0.0).
case(_ is log(0)).
case(_ is log(0.0)).
case(_ is log(-1)).
case(_ is log10(0)).
case(_ is sqrt(-1)).
case(_ is acos(2)).
case(_ is atan2(0, 0)).
case(_ is atan2(0.0, 0.0)).
case(_ is atan(0, 0)).
case(_ is acoth(0.5)).
case(_ is atanh(1)).
case(_ is atanh(2)).
case(_ is acosh(0)).
case(_ is exp(1000)).
case(_ is inf+1).
case(_ is inf-inf).
case(_ is nan+1).
case(_ is inf*0).
case(_ is inf/inf).
case(_ is sqrt(inf)).
case(_ is exp(inf)).
case(_ is sin(inf)).
case(_ is float(inf)).
case(_ is integer(inf)).
case(_ is integer(nan)).
case(_ is truncate(inf)).
case(_ is ceiling(nan)).
case(_ is integer(2.5)).
case(_ is round(-2.5)).
case(_ is sign(-0.0)).
case(_ is sign(nan)).
case(_ is max(1, 1.0)).
case(_ is max(1.0, 1)).
case(_ is min(1, 1.0)).
case(_ is min(1.0, 1)).
case(_ is max(0.0, -0.0)).
case(_ is min(0.0, -0.0)).
case(_ is max(1, nan)).
case(_ is min(nan, 1)).
case(_ is max(0, -0.0)).
case(_ is min(0, 0.0)).
case(_ is float_integer_part(2)).
case(_ is float_fractional_part(2)).
case(_ is float_integer_part(-2.5)).
case(_ is float_fractional_part(-2.5)).
case(_ is msb(0)).
case(_ is msb(-1)).
case(_ is lsb(0)).
case(_ is popcount(-1)).
case(_ is msb(1.0)).
case(_ is 1<< -1).
case(_ is 8>> -1).
case(_ is -1>>100).
case(_ is 1>>(1<<70)).
case(_ is "a").
case(_ is "ab").
case(_ is [1]).
case(_ is [a]).
case(_ is [1, 2]).
case(_ is [1.5]).
case(_ is [1+2]).
case(_ is [ab]).
case(_ is [_]).
case(_ is [-1]).
case(_ is []).
case(_ is foo).
case(_ is foo(1)).
case(_ is foo(_)).
case(_ is pi()).
case(_ is random(0)).
case(_ is random(-1)).
case(_ is gcd(0, 0)).
case(_ is gcd(-4, 6)).
case(_ is lcm(-4, 6)).
case(_ is lcm(0, 3)).
case(_ is plus(1, 2)).
case(_ is copysign(2, -0.0)).
case(_ is nexttoward(1, 2)).
case(_ is getbit(5, 2)).
case(_ is getbit(-1, 2)).
case(_ is getbit(1, -2)).
case(_ is powm(2, 10, 7)).
case(_ is powm(-2, 3, 5)).
case(_ is powm(2, 3, 0)).
case(_ is powm(2, -3, 5)).
case(_ is cmpflags).
case(_ is epsilon).
case(_ is numerator(3)).
case(_ is denominator(3)).
case(_ is numerator(1.5)).
case(_ is lgamma(0)).
case(_ is lgamma(-1)).
case(_ is lgamma(5)).
case(_ is erf(1)).
case(_ is float(10**400)).
case(_ is 10**400/10**399).
case(_ is 10**400/(3*10**399)).
case(_ is (10**400)/3).
case(_ is 10**400+1.0).
case(_ is log(10**400)).
case(_ is sqrt(10**400)).
case(_ is \ 1.0).
case(_ is eval(1+2)).
case(_ is cmp(1, 2)).
case(_ is maxr(1, nan)).
case(_ is 1.0e308*10).
case(_ is 5e-324/10).
case(_ is e).
case(_ is 1**(1<<70)).
case(_ is truncate(1e20)).
case(_ is -(0.0)).
case(_ is abs(-0.0)).
case(_ is inf**2).
case(_ is 2**inf).
case(_ is nan**0).
case(_ is inf/2).
case(_ is 0.0/0.0).
case(_ is -1/0.0).
case(_ is cosh(1000)).
case(_ is 2.0**10000).
case(_ is 1 xor 2.0).
case(_ is a mod b).
case(_ is trig).

case(succ(_, 1)).
case(succ(_, 0)).
case(succ(_, _)).
case(succ(a, _)).
case(succ(-1, _)).
case(succ(_, -1)).
case(succ(1, a)).
case(succ(1.0, _)).
case(succ(1, -1)).
case(plus(1, _, 3)).
case(plus(_, _, 3)).
case(plus(1.5, 1, _)).
case(plus(a, 1, _)).
case(plus(1, 2, 3.0)).
case(plus(1, _, 3.0)).
case(plus(1+1, 1, _)).
case(abs(-1, _)).
case(divmod(-7, 2, _, _)).
case(divmod(1, 0, _, _)).
case(set_random(seed(a))).
case(set_random(foo)).
case(set_random(foo(1))).
case(current_arithmetic_function(sin(_))).
case(current_arithmetic_function(foo)).
case(current_arithmetic_function(1)).

case(_ is -inf).
case(_ is max(inf, 1)).
case(1<inf).
case(nan=:=nan).
case(nan=\=nan).
case(nan<1).
case(_ is inf-1).
case(_ is 1.0/inf).
case(_ is copysign(2, -1)).
case(_ is copysign(2.0, -1)).
case(_ is copysign(2, 1.0)).
case(a<b).
case(_ is 9007199254740993/1.0).
case(9007199254740993=:=9007199254740992.0).
case(9007199254740993>9007199254740992.0).
case(compare(_, 9007199254740993, 9007199254740992.0)).
case(_ is atan(inf)).
case(_ is 7/2).
case(_ is random(2.5)).
case(_ is 2** -2).
case(_ is -2^ -1).
case(_ is abs(inf)).
case(_ is "").
case(_ is e()).
