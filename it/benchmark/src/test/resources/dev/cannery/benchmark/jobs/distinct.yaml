description: How many payers each day has.
sources:
  - name: payments
    file: payments.csv
    schema:
      fields: {number: bigint, payer: bigint, amount: "decimal(10,2)", due: date}
transforms:
  - name: days
    aggregate: {by: [due], fields: {payers: count_distinct(record.payer), paid: sum(record.amount)}}
    sort: [due]
sinks:
  - {name: out, file: out.csv}
