SELECT users.*, title
FROM read_users('users.csv') users
LEFT JOIN read_csv('levels.csv', header = true, columns = {level: 'int', title: 'string'}) USING (level)
