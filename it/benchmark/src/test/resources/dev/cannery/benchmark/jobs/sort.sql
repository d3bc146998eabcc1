FROM read_payments('payments.csv')
ORDER BY due, amount DESC, number
