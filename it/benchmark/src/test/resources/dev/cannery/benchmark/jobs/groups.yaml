# tags: scaling, unordered
description: Totals of the payments of each payer.
sources:
  - name: payments
    file: payments.csv
    schema:
      fields: {number: bigint, payer: bigint, amount: "decimal(10,2)", due: date}
transforms:
  - name: payers
    aggregate:
      by: [payer]
      fields: {payments: count(), paid: sum(record.amount), last_due: max(record.due)}
sinks:
  - {name: out, file: out.csv}
