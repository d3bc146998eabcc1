SELECT DISTINCT ON (payer) number, payer, amount, due
FROM read_payments('payments.csv')
ORDER BY number
