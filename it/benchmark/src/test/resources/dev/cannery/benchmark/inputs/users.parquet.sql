FROM read_users('users.csv')
