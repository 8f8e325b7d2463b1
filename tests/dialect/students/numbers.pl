% arithmetic exercises

factorial(0,1).
factorial(N,F):-N>0,N1 is N-1,factorial(N1,F1),F is N*F1.

:-dynamic fib/2.
fib(0,0). fib(1,1).
fib(N,F):-N>1,A is N-1,B is N-2,fib(A,FA),fib(B,FB),F is FA+FB,asserta((fib(N,F):-!)).

gcd(X,0,X):-!.
gcd(X,Y,G):-R is X mod Y,gcd(Y,R,G).
prime(2).
prime(N):-N>2,Top is truncate(sqrt(N)),\+((between(2,Top,D),0 is N mod D)).
roots(A,B,C,R):-D is B**2-4*A*C,
  (D<0->R=none;D=:=0->X is -B/(2*A),R=[X];X1 is (-B+sqrt(D))/(2*A),X2 is (-B-sqrt(D))/(2*A),R=[X1,X2]).
c_to_f(C,F):-F is C*9/5+32.
hanoi(0,_,_,_):-!.
hanoi(N,A,B,C):-M is N-1,hanoi(M,A,C,B),write([move,disk,N,from,A,to,B]),nl,hanoi(M,C,B,A).
digits(N,Ds):-number_codes(N,Cs),findall(D,(member(C,Cs),D is C-0'0),Ds).
collatz(1):-!,nl.
collatz(N):-write(N),tab(1),(N rem 2=:=0->M is N>>1;M is 3*N+1),nb_getval(steps,S),succ(S,T),nb_setval(steps,T),collatz(M).

cube:-write('Next number: '),read(X),process(X).
process(stop):-!,nl.
process(N):-catch((C is N*N*N,write('Cube of '),write(N),write(' is '),write(C)),error(E,_),print(E)),nl,cube.

main:-factorial(25,F),write(F),nl,format("~D~n",[F]),fib(100,G),write(G),nl,gcd(F,G,H),write(H),nl,
  findall(P,(between(1,50,P),prime(P)),Ps),write(Ps),nl,
  roots(1,-3,2,R1),roots(1,2,1,R2),roots(1,0,1,R3),roots(2,1,-7,R4),write([R1,R2,R3,R4]),nl,
  maplist(c_to_f,[100,37,-40,36.6],Fs),write(Fs),nl,hanoi(2,left,right,centre),
  X is 2**100,digits(X,Ds),sum_list(Ds,S),write(S),nl,nb_setval(steps,0),collatz(6),nb_getval(steps,N),write(N),nl,
  forall(member(E,[7/2,-7//2,-7 mod 2,2** -1,2^10,10/4.0,1e10,1.0e100,pi,round(2.5),max(1,1.0),1/0]),
    (catch(V is E,error(V,_),true),writeq(E=V),nl)),
  cube.
