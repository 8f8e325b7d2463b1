% flag/3 and the Prolog flags.

:- include('../cases').

case(flag(k, O, O+1)).
case(flag(k, _, a)).
case(flag(k, _, "s")).
case(flag(f(x), _, 2.5)).
case(flag(f(y), O, O)).
case(flag(_, _, 1)).
case(flag(1, _, 1)).
case(flag(1.5, _, 1)).
case(flag(k, zz, 1)).
case(flag(k, _, _)).
case(flag(k, _, f(x))).
case(flag(k, _, 2**100)).
case(get_flag(k, _)).
case(set_flag(k, 1+2)).
case(flag("s", _, 1)).

case((set_prolog_flag(foo, bar), current_prolog_flag(foo, _))).
case(set_prolog_flag(foo, 1)).
case(set_prolog_flag(foo, f(x))).
case(set_prolog_flag(bounded, true)).
case(set_prolog_flag(unknown, foo)).
case(set_prolog_flag(double_quotes, foo)).
case(set_prolog_flag(double_quotes, 1)).
case(set_prolog_flag(unknown, _)).
case((set_prolog_flag(gc, off), current_prolog_flag(gc, _))).
case(current_prolog_flag(1, _)).
case((create_prolog_flag(my, f(_), []), current_prolog_flag(my, _))).
case((create_prolog_flag(my, 2, [keep(true)]), current_prolog_flag(my, _))).
case((create_prolog_flag(ro, 1, [access(read_only)]), set_prolog_flag(ro, 2))).
case((create_prolog_flag(b, true, [type(boolean)]), set_prolog_flag(b, 2))).
case(set_prolog_flag(stack_limit, a)).
case(set_prolog_flag(user:foo, z)).
case(current_prolog_flag(bounded, _)).
