-- Polars writes a decimal to JSON as a string, so it sits this job out.
WITH paid AS (
  SELECT payer, list_sort(list(payment)) AS payments
  FROM read_payments('payments.csv') payment
  GROUP BY payer)
SELECT id, user_name, email, coalesce(payments, []) AS payments
FROM read_users('users.csv') LEFT JOIN paid ON payer = id
ORDER BY id
