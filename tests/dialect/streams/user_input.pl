% Terms, lines and characters all come from the same piped input.

main :-
    read(Term), get_char(Next), print(Term-Next), nl,
    read_line_to_string(user_input, Rest), read_line_to_codes(user_input, Line), print(Rest-Line), nl,
    get(Printing), get0(Code), skip(0'!), peek_char(Peeked), get_char(Same), print([Printing, Code, Peeked, Same]), nl,
    read_string(user_input, ",", " \n", Separator, Field), print(Separator-Field), nl,
    read_term(user_input, Long, []), print(Long), nl,
    read(End), get_char(Again), print(End-Again), nl.
