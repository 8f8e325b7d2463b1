% readln/1 and the readers of whole lines and files, on readln.in.
:- include('../cases').

case(read_line_to_string(user_input, _)).
case(read_line_to_string(user_input, _)).
case(read_line_to_codes(user_input, _)).
case(read_line_to_codes(user_input, _, _)).
case(readln(_)).
case(readln(_)).
case(readln(_)).
case(readln(_)).
case(readln(_, _)).
case(readln(_, _, `.!?`, _, _)).
case(readln(_, _, _, `-`, lowercase)).
case(readln(_)).
case(read_line_to_string(user_input, _)).
case(read_line_to_string(user_input, _)).
case(read_line_to_codes(user_input, _)).
case(read_line_to_codes(user_input, _, _)).
case(readln(_, _)).
case(read_stream_to_codes(user_input, _)).
case(read_file_to_terms('files/facts.txt', _, [])).
case(read_file_to_string('files/facts.txt', _, [])).
case(read_file_to_codes('files/facts.txt', _, [])).
case(read_file_to_codes('files/none.txt', _, [])).
