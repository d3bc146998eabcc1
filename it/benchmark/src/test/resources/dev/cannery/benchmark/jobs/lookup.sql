SELECT number, payer, amount, due, user_name, email
FROM read_payments('payments.csv')
LEFT JOIN read_users('users.csv') ON payer = id
