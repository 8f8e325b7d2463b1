% What library(clp/bounds) has beside library(clpfd): older names for three connectives, and in/2 on lists.

:- module(clpfd_bounds,
          [op(760, yfx, #<=>), op(750, xfy, #=>), op(750, yfx, #<=), (#<=>)/2, (#=>)/2, (#<=)/2, (in)/2]).

%!  #<=>(?P, ?Q) is semidet.
%   The same as `P #<==> Q`.
P #<=> Q :- '$fd_post'(P #<=> Q).

%!  #=>(?P, ?Q) is semidet.
%   The same as `P #==> Q`.
P #=> Q :- '$fd_post'(P #=> Q).

%!  #<=(?P, ?Q) is semidet.
%   The same as `P #<== Q`.
P #<= Q :- '$fd_post'(P #<= Q).

in(Vars, Domain) :- ( is_list(Vars) -> '$fd_post'(ins(Vars, Domain)) ; '$fd_post'(in(Vars, Domain)) ).
