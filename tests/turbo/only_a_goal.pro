goal
 write("Enter: "),readreal(X),readreal(Y),Z=X*Y/2,write(Z),nl,A=X mod 2,write(A),nl,
 random(R),R<1,random(10,K),K<10,
 str_real(S,Z),concat(S,"!",T),write(T),nl, char_int(C,65),write(C),upper_lower(U,"абв"),write(U),nl,
 str_int("-12",I),write(I),nl,not(str_int("1.5",_)),not(str_int("",_)),not(str_int("-",_)),not(str_real("abc",_)),not(str_real("",_)),str_real("1e3",E),write(E),not(str_real("1.",_)).