declared(data).
apart(data).
