domains
  chars = char*  words = symbol*  grid = chars*
  tree = t(tree, string, tree); nil
  count = count(char, integer, string)  counts = count*
  e = log(e); x; mod_(e, real)
predicates
  letters(string, chars)  show(words)  derive(e, e)  run
clauses
  letters("", []).
  letters(S, [C|Cs]) :- frontchar(S, C, R), letters(R, Cs).
  show(W) :- write(W), nl.
  derive(E, D) :- D = log(E).
  run :- letters("ab", L), write(L), nl, G = [L, ['c']], write(G), nl,
    show([a, "Two words", "say \"hi\""]), write([1, -2, 3.5], []), nl,
    T = t(t(nil, "a", nil), b, nil), write(T), nl,
    write([count('a', 2, "a")]), nl,
    derive(mod_(x, 0.5), D), write(D, " ", x, " ", _), nl,
    writef("%|%5|%-5|%.2|%8.3e|%g|%x|%c|%d|%s|%5.1f%\n", L, ab, 7, 3.14159, 1234.56, 0.5, 255, 65, 'A', "s", 20),
    format(Text, "%-3|%3", a, 'b'), str_len(Text, N), write(Text, N), nl.
goal run.
