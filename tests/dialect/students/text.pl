% strings, atoms and files: word counts, a cipher, and a saved database

text("It was the best of times, it was the worst of times;  IT was 1859.").

words(Text,Words) :- string_lower(Text,L), split_string(L," ",",.;",Parts), exclude(==(""),Parts,Words).
frequencies(Ws,Fs) :- msort(Ws,S), clumped(S,C), sort(2,@>=,C,Fs).
capitalise(A,B) :- sub_atom(A,0,1,_,F), sub_atom(A,1,_,0,R), upcase_atom(F,U), atom_concat(U,R,B).
vowel(C) :- sub_atom(aeiou,_,1,_,C).
shift(K,C,D) :- ( char_type(C,lower(_)) -> char_code(C,X), Y is (X-97+K) mod 26+97, char_code(D,Y) ; D = C ).
caesar(K,In,Out) :- atom_chars(In,Cs), maplist(shift(K),Cs,Ds), atom_chars(Out,Ds).

:- dynamic score/2.
score('Ann Lee',71). score(bob,[1,2.5,"three"]).
save(File) :- tell(File), listing(score/2), told.
load(File) :- see(File), repeat, read(T), ( T == end_of_file -> !, seen ; writeq(got(T)), nl, fail ).
lines(S,Ls) :- read_line_to_string(S,L), ( L == end_of_file -> Ls = [] ; Ls = [L|T], lines(S,T) ).

main :- text(T), words(T,Ws), frequencies(Ws,Fs), print(Fs), nl,
    last(Ws,Y), number_string(N,Y), M is N+1, string_concat("year ",M,S), writeq(S), nl,
    capitalise(prolog,C), atom_string(C,CS), string_length(CS,Len), writeq(C/CS/Len), nl,
    atom_chars(education,Cs), include(vowel,Cs,Vs), atomic_list_concat(Vs,V), writeln(V),
    caesar(3,'hello, World z',Secret), caesar(-3,Secret,Back), writeq(Secret-Back), nl,
    findall(B,sub_atom(banana,B,_,_,ana),Bs), writeln(Bs),
    term_to_atom(Term,'likes(X,Y,X)'), numbervars(Term,0,_), print(Term), nl,
    ( atom_number('12abc',_) -> true ; atom_to_term('1+2*3',E,_), R is E, writeln(E=R) ),
    with_output_to(string(Out),(write(a),writeq('B'))), writeq(Out), nl,
    tmp_file(scores,File), save(File), load(File),
    open(File,append,W), format(W,"% ~s~n",[[101,110,100]]), close(W),
    setup_call_cleanup(open(File,read,In),lines(In,Ls),close(In)), print(Ls), nl, delete_file(File).
