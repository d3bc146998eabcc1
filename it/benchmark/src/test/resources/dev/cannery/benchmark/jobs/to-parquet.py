rows = read_users("users.csv")
