SELECT due, count(DISTINCT payer) AS payers, sum(amount) AS paid
FROM read_payments('payments.csv')
GROUP BY due
ORDER BY due
