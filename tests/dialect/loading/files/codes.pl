:- set_prolog_flag(double_quotes, codes).
quoted("a").
