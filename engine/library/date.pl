% Dates and times of day, from the stamps that get_time/1 gives: seconds since the start of 1970.
%
% A full date is date(Year, Month, Day, Hour, Minute, Second, Offset, Zone, Summer), where Offset is in seconds west of
% Greenwich. Hornlet does not know the computer's time zone, so `local` time is UTC.

:- module(date,
          [ date/1, stamp_date_time/3, date_time_stamp/2, date_time_value/3, day_of_the_week/2, day_of_the_year/2,
            format_time/3
          ]).

%!  date(-Today) is det.
%   Today is date(Year, Month, Day), in UTC.

date(date(Year, Month, Day)) :-
    get_time(Now),
    stamp_date_time(Now, date(Year, Month, Day, _, _, _, _, _, _), local).

%!  stamp_date_time(+Stamp, -Date, +Zone) is det.
%   Date is the date/9 term for a time from get_time/1. Zone is 'UTC', `local` (the same) or seconds west of Greenwich.

stamp_date_time(Stamp, date(Year, Month, Day, Hour, Minute, Second, Offset, Name, Summer), Zone) :-
    must_be(number, Stamp),
    (   Zone == local
    ->  Offset-Name-Summer = 0-'UTC'-false
    ;   Zone == 'UTC'
    ->  Offset-Name-Summer = 0-'UTC'-(-)
    ;   must_be(integer, Zone),
        Offset-Name-Summer = Zone-(-)-(-)
    ),
    Whole is floor(Stamp) - Offset,
    Days is Whole div 86400,
    calendar_date(Days, Year, Month, Day),
    Hour is Whole mod 86400 // 3600,
    Minute is Whole mod 3600 // 60,
    Second is Whole mod 60 + float(Stamp - floor(Stamp)).

%!  date_time_stamp(+Date, -Stamp) is det.
%   Stamp is the time of a date/3 or date/9 term. Fields may overflow: 32 January is 1 February.

date_time_stamp(Date, Stamp) :-
    must_be(nonvar, Date),
    (   Date = date(Year, Month, Day)
    ->  date_time_stamp(date(Year, Month, Day, 0, 0, 0, 0, -, -), Stamp)
    ;   Date = date(Year, Month, Day, Hour, Minute, Second, Offset, _, _)
    ->  day_number(Year, Month, Day, Days),
        Stamp is float(((Days * 24 + Hour) * 60 + Minute) * 60 + Second + Offset)
    ;   type_error(time, Date)
    ).

% Days since 1970. Counting years from March puts the leap day last, and gives each five months 153 days.
day_number(Year, Month, Day, Days) :-
    Years is Year + (Month - 3) div 12,
    Months is (Month - 3) mod 12,
    Days is 365 * Years + Years div 4 - Years div 100 + Years div 400 + (153 * Months + 2) // 5 + Day - 719469.

calendar_date(Days, Year, Month, Day) :-
    TooLate is 1971 + floor(Days / 365.2425),
    once(( between(0, inf, Back),
           Months is 12 * TooLate + 11 - Back,
           day_number(0, Months + 1, 1, First),
           First =< Days
         )),
    Year is Months div 12,
    Month is Months mod 12 + 1,
    Day is Days - First + 1.

%!  date_time_value(?Key, +Date, ?Value) is nondet.
%   A field of a date/9 term: year, month, day, hour, minute, second, utc_offset, time_zone, date or time.

date_time_value(year, date(Year, _, _, _, _, _, _, _, _), Year).
date_time_value(month, date(_, Month, _, _, _, _, _, _, _), Month).
date_time_value(day, date(_, _, Day, _, _, _, _, _, _), Day).
date_time_value(hour, date(_, _, _, Hour, _, _, _, _, _), Hour).
date_time_value(minute, date(_, _, _, _, Minute, _, _, _, _), Minute).
date_time_value(second, date(_, _, _, _, _, Second, _, _, _), Second).
date_time_value(utc_offset, date(_, _, _, _, _, _, Offset, _, _), Offset).
date_time_value(time_zone, date(_, _, _, _, _, _, _, Zone, _), Zone) :- Zone \== (-).
date_time_value(date, date(Year, Month, Day, _, _, _, _, _, _), date(Year, Month, Day)).
date_time_value(time, date(_, _, _, Hour, Minute, Second, _, _, _), time(Hour, Minute, Second)).

%!  day_of_the_week(+Date, -Weekday) is det.
%   Weekday is from 1, for Monday, to 7. Date is date(Year, Month, Day).

day_of_the_week(date(Year, Month, Day), Weekday) :-
    day_number(Year, Month, Day, Days),
    Weekday is (Days + 3) mod 7 + 1.

%!  day_of_the_year(+Date, -Number) is det.
%   Number is 1 for the first of January. Date is date(Year, Month, Day).

day_of_the_year(date(Year, Month, Day), Number) :-
    day_number(Year, Month, Day, Days),
    day_number(Year, 1, 0, Before),
    Number is Days - Before.

%!  format_time(+Output, +Format, +Time) is det.
%   Writes a stamp or a date to Output, as for format/3. Format is as for C's strftime, such as '%d %B %Y, %H:%M'.

format_time(Output, Format, Time) :-
    (   number(Time)
    ->  stamp_date_time(Time, Date, local)
    ;   date_time_stamp(Time, Stamp),
        ( date_time_value(utc_offset, Time, Offset) -> true ; Offset = 0 ),
        stamp_date_time(Stamp, Date, Offset)
    ),
    with_output_to(string(Text), print_time(Format, Date)),
    format(Output, '~w', [Text]).

print_time(Format, Date) :-
    text_to_string(Format, String),
    string_chars(String, Chars),
    print_chars(Chars, Date).

print_chars([], _).
print_chars([Char|Chars], Date) :-
    (   Char == '%',
        Chars = [Letter|Rest]
    ->  (   field(Letter, Date)
        ->  print_chars(Rest, Date)
        ;   atom_concat('%', Letter, Unknown),
            existence_error(format, Unknown)
        )
    ;   put_char(Char),
        print_chars(Chars, Date)
    ).

field(Letter, Date) :-
    (   short_for(Letter, Format)
    ->  print_time(Format, Date)
    ;   numeric(Letter, Date, Expression, Width, Fill)
    ->  Number is Expression,
        format(string(Digits), '~*t~d~*|', [Fill, Number, Width]),
        write(Digits)
    ;   worded(Letter, Date, Word),
        write(Word)
    ).

short_for(c, '%a %b %e %T %Y').
short_for(+, '%c').
short_for('D', '%m/%d/%y').
short_for('F', '%Y-%m-%d').
short_for(h, '%b').
short_for(r, '%I:%M:%S %p').
short_for('R', '%H:%M').
short_for('T', '%H:%M:%S').
short_for(x, '%D').
short_for('X', '%T').

% numeric(+Letter, +Date, -Expression, -Width, -FillCode)
numeric('Y', Date, Year, 1, 0'0) :- arg(1, Date, Year).
numeric(y, Date, Year mod 100, 2, 0'0) :- arg(1, Date, Year).
numeric('C', Date, Year div 100, 2, 0'0) :- arg(1, Date, Year).
numeric(m, Date, Month, 2, 0'0) :- arg(2, Date, Month).
numeric(d, Date, Day, 2, 0'0) :- arg(3, Date, Day).
numeric(e, Date, Day, 2, 0'\s) :- arg(3, Date, Day).
numeric('H', Date, Hour, 2, 0'0) :- arg(4, Date, Hour).
numeric(k, Date, Hour, 2, 0'\s) :- arg(4, Date, Hour).
numeric('I', Date, (Hour - 1) mod 12 + 1, 2, 0'0) :- arg(4, Date, Hour).
numeric(l, Date, (Hour - 1) mod 12 + 1, 2, 0'\s) :- arg(4, Date, Hour).
numeric('M', Date, Minute, 2, 0'0) :- arg(5, Date, Minute).
numeric('S', Date, floor(Second), 2, 0'0) :- arg(6, Date, Second).
numeric(f, Date, floor(Second * 1000000) mod 1000000, 6, 0'0) :- arg(6, Date, Second).
numeric(s, Date, floor(Stamp), 1, 0'0) :- date_time_stamp(Date, Stamp).
numeric(u, Date, Weekday, 1, 0'0) :- weekday(Date, Weekday).
numeric(w, Date, Weekday mod 7, 1, 0'0) :- weekday(Date, Weekday).
numeric(j, Date, Number, 3, 0'0) :- date_time_value(date, Date, Day), day_of_the_year(Day, Number).

worded('A', Date, Name) :-
    weekday(Date, Weekday),
    nth1(Weekday, ['Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday', 'Saturday', 'Sunday'], Name).
worded('B', Date, Name) :-
    arg(2, Date, Month),
    nth1(Month,
         [ 'January', 'February', 'March', 'April', 'May', 'June', 'July', 'August', 'September', 'October', 'November',
           'December'
         ],
         Name).
worded(a, Date, Short) :- worded('A', Date, Name), sub_atom(Name, 0, 3, _, Short).
worded(b, Date, Short) :- worded('B', Date, Name), sub_atom(Name, 0, 3, _, Short).
worded(p, Date, Half) :- arg(4, Date, Hour), ( Hour < 12 -> Half = 'AM' ; Half = 'PM' ).
worded('P', Date, Half) :- worded(p, Date, Upper), downcase_atom(Upper, Half).
worded(z, Date, Text) :-
    arg(7, Date, West),
    ( West > 0 -> Sign = (-) ; Sign = (+) ),
    Digits is abs(West) // 3600 * 100 + abs(West) // 60 mod 60,
    format(atom(Text), '~w~`0t~d~5|', [Sign, Digits]).
worded('Z', Date, Zone) :- ( arg(7, Date, 0) -> Zone = 'UTC' ; worded(z, Date, Zone) ).
worded(n, _, '\n').
worded(t, _, '\t').
worded('%', _, '%').

weekday(Date, Weekday) :-
    date_time_value(date, Date, Day),
    day_of_the_week(Day, Weekday).
