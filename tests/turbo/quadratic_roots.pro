constants
 pi=3.141592
 Max=10
 n = 2*3
domains
 x=real
predicates
 solve(x,x,x) reply(x,x,x) run
clauses
 solve(A,B,C):-D=B*B-4*A*C,reply(A,B,D),nl.
 reply(_,_,D):-D<0,write("No solution"),!.
 reply(A,B,D):-D=0,X=-B/(2*A),write("x=",X),!.
 reply(A,B,D):-SqrtD=sqrt(D),X1=(-B+SqrtD)/(2*A),X2=(-B-SqrtD)/(2*A),write("x1=",X1," x2=",X2).
 run:-solve(1,-3,2),solve(1,2,1),solve(1,0,1),solve(1,1,-1),S=pi*max*n,write(S),nl,
  X=2*-3,write(X),nl,Y=10 mod 3*2,write(Y),nl,Z=-7 div 2,write(Z),nl,W=ln(exp(2)),write(W),nl,V=0.1+0.2,write(V),nl,
  writef("%5.2 %e %g %.0f %",V,V,V,2.5,[1,2]),nl.
goal run.