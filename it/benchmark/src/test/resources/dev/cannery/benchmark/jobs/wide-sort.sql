FROM read_users('users.csv')
ORDER BY user_name, created_time DESC, id
