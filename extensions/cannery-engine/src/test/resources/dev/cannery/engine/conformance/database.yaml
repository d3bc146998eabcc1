description: A table read by ranges of a column with nulls, another read whole, and a sink that refuses repeated keys.
params: {in: in, out: out}
sources:
  - name: payments
    jdbc: {url: "jdbc:sqlite:${in}/shop.db", table: payments, partition_by: {column: account, rows: 400}}
    schema:
      fields: {id: int not null, account: int, receipt: int not null, amount: "decimal(8,2)"}
    on_error: reject
  - name: largest
    jdbc: {url: "jdbc:sqlite:${in}/shop.db", query: SELECT id FROM payments ORDER BY receipt DESC LIMIT 5}
    schema: {fields: {id: int}}
transforms:
  - {name: traced, input: payments, metadata: {at: origin}}
sinks:
  - name: receipts
    input: traced
    jdbc: {url: "jdbc:sqlite:${out}/receipts.db", table: receipts, mode: append, key: [receipt]}
    on_error: reject
  - {name: all, input: traced, file: "${out}/payments.csv"}
  - {name: top, input: largest, file: "${out}/largest.csv"}
  - {name: unread, input: payments.rejects, file: "${out}/unread.csv"}
  - {name: refused, input: receipts.rejects, file: "${out}/refused.csv"}
