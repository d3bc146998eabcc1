SELECT updated_by, gender, level, count(*) AS members, sum(balance) AS held, max(created_time) AS newest
FROM read_users('users.csv')
GROUP BY updated_by, gender, level
ORDER BY updated_by, gender, level
