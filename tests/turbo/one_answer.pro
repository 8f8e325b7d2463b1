goal X = [1,2], Y = "a b".
