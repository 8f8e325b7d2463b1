% Вычислить сумму ряда
domains
 list=real*
predicates
 nondeterm sum(integer,real)
 nondeterm fact(integer,real)
 nondeterm pow(real,integer,real)
 start
clauses
 fact(0,1):-!.
 fact(N,F):-N1=N-1,fact(N1,F1),F=F1*N.
 pow(_,0,1):-!.
 pow(X,N,R):-N1=N-1,pow(X,N1,R1),R=R1*X.
 sum(0,1):-!.
 sum(N,S):-M=N-1,sum(M,S1),fact(N,F),pow(0.5,N,P),S=S1+P/F.
 start:-write("Введите N: "),readint(N),sum(N,S),write("Сумма=",S),nl,fact(25,F),write(F),nl,G=exp(100),write(G),nl,H=1/300000,write(H),nl,
   fact(15,F2),write(F2),nl.
goal start.