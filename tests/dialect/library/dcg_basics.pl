% library(dcg/basics) and library(dcg/high_order).
:- use_module(library(dcg/basics)).
:- use_module(library(dcg/high_order)).
:- include('../cases').

% Parses the front of Text, and gives what is left as an atom.
parse(Rule, Text, Left) :- atom_codes(Text, Codes), phrase(Rule, Codes, Rest), atom_codes(Left, Rest).
emit(Rule, Text) :- phrase(Rule, Codes), atom_codes(Text, Codes).
comma --> ",".
left --> "(".
right --> ")".

case(findall(S-Left, parse(string(S), ab, Left), _)).
case(parse(string_without(`,;`, _), 'ab;c', _)).
case(parse(string_without(",", _), 'ab', _)).
case(parse(blanks, ' \n\ta ', _)).
case(parse(blank, 'a', _)).
case(parse(whites, ' \t\na', _)).
case(parse(white, ' a', _)).
case(parse(nonblanks(_), 'ab c', _)).
case(parse(nonblank(_), 'ab c', _)).
case(parse(blanks_to_nl, '  \n a', _)).
case(parse(blanks_to_nl, '  ', _)).
case(parse(blanks_to_nl, ' a', _)).
case(parse(alpha_to_lower(_), 'Ab', _)).
case(parse(alpha_to_lower(0'a), 'Ab', _)).
case(parse(alpha_to_lower(_), '1', _)).
case(parse(alpha_to_lower(_), '_', _)).
case(parse(digits(_), '12a', _)).
case(parse(digits(_), 'a', _)).
case(parse(digit(_), '12', _)).
case(parse(integer(_), '-12.5', _)).
case(parse(integer(_), '+12', _)).
case(parse(integer(_), '-', _)).
case(parse(integer(12), '12', _)).
case(parse(integer(1), '12', _)).
case(parse(number(_), '12.5e2x', _)).
case(parse(number(_), '12.x', _)).
case(parse(number(_), '12e3', _)).
case(parse(number(_), '12e', _)).
case(parse(number(_), '-1.5E-1', _)).
case(parse(number(_), '.5', _)).
case(parse(float(_), '12', _)).
case(parse(xinteger(_), 'fFg', _)).
case(parse(xdigits(_), 'a1g', _)).
case(parse(xdigit(_), 'g', _)).
case(parse(eos, '', _)).
case(parse(eos, a, _)).
case(parse(eol, '\r\na', _)).
case(parse(eol, '', _)).
case(parse(eol, a, _)).
case(parse(remainder(_), ab, _)).
case(parse(prolog_var_name(_), 'Ab_1 c', _)).
case(parse(prolog_var_name(_), 'ab', _)).
case(parse(atom(ab), abc, _)).
case(parse(atom(_), abc, _)).
case(emit(integer(-12), _)).
case(emit(number(1.5), _)).
case(emit(float(1.5), _)).
case(emit(xinteger(255), _)).
case(emit(atom(f(x)), _)).
case(parse(sequence(digit, _), '12a', _)).
case(parse(sequence(integer, comma, _), '1,2;', _)).
case(parse(sequence(integer, comma, _), '1,2,', _)).
case(parse(sequence(integer, comma, _), 'x', _)).
case(parse(sequence(left, integer, comma, right, _), '(1,2)', _)).
case(parse(sequence(left, integer, comma, right, _), '()', _)).
case(emit(sequence(integer, comma, [1,2]), _)).
case(parse(optional(integer(X), {X = none}), 'a', _)).
case(parse(optional(integer(X), {X = none}), '1', _)).
case(emit(foreach(member(X, [1,2]), integer(X)), _)).
case(emit(foreach(member(X, [1,2]), integer(X), comma), _)).
