# tags: scaling
description: The payments, by three keys.
sources:
  - name: payments
    file: payments.csv
    schema:
      fields: {number: bigint, payer: bigint, amount: "decimal(10,2)", due: date}
transforms:
  - {name: schedule, sort: [due, amount desc, number]}
sinks:
  - {name: out, file: out.csv}
