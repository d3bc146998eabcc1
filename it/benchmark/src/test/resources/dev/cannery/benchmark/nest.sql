WITH paid AS (
  SELECT payer, list_sort(list(payment)) AS payments
  FROM read_csv('payments.csv', header = true, auto_detect = false, columns = {
    number: 'bigint', payer: 'bigint', amount: 'decimal(10,2)', due: 'date'}) payment
  GROUP BY payer)
SELECT id, user_name, email, coalesce(payments, []) AS payments
FROM users LEFT JOIN paid ON payer = id
ORDER BY id
