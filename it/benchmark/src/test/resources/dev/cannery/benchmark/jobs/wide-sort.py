rows = read_users("users.csv").sort("user_name", "created_time", "id", descending=[False, True, False])
