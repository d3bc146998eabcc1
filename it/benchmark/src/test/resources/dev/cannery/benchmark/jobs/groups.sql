SELECT payer, count(*) AS payments, sum(amount) AS paid, max(due) AS last_due
FROM read_payments('payments.csv')
GROUP BY payer
