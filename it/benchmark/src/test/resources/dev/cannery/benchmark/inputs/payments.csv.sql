-- Two for each user, on average, in no order of payer.
SELECT n AS number,
       1 + draw(n, 'payer', ROW_COUNT) AS payer,
       (draw(n, 'amount', 80000) * 0.01)::decimal(10,2) AS amount,
       date '2022-01-01' + draw(n, 'due', 1400)::int AS due
FROM range(1, 2 * ROW_COUNT + 1) numbers(n)
