trace
domains
 file=myfile;f2
 n=integer
database
 rec(string,n)
predicates
 repeat menu proc(n) rd
goal menu.
clauses
 repeat. repeat:-repeat.
 menu:-repeat,clearwindow,write("1 add\n2 save\n3 load\n0 exit\n>"),readint(C),proc(C),C=0,!.
 proc(0).
 proc(1):-readln(S),readint(N),assertz(rec(S,N)).
 proc(2):-save("a09.dat"),openread(myfile,"a09.dat"),readdevice(myfile),rd,closefile(myfile),readdevice(keyboard).
 proc(3):-existfile("a09.dat"),!,retractall(_),consult("a09.dat"),rec(A,B),writef("%-10 %5\n",A,B),fail.
 rd:-not(eof(myfile)),readln(L),write(L),nl,rd.
 rd.