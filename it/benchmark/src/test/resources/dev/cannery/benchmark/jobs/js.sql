SELECT id, user_code AS code, user_name AS name, * EXCLUDE (id, user_code, user_name, password),
       if(balance > 1000, 'premium', 'standard') AS tier
FROM read_users('users.csv')
WHERE status = 1 AND is_deleted = 0
