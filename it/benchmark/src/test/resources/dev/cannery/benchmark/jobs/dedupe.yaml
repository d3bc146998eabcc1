# tags: scaling
description: The first payment of each payer.
sources:
  - name: payments
    file: payments.csv
    schema:
      fields: {number: bigint, payer: bigint, amount: "decimal(10,2)", due: date}
transforms:
  - {name: earliest, dedupe: [payer]}
sinks:
  - {name: out, file: out.csv}
