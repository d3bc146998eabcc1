# tags: scaling
description: Each user, with an array of their payments, as JSON Lines.
sources:
  - name: users
    file: users.csv
    schema:
      fields: {id: bigint, user_name: string, email: string}
      primary_key: [id]
  - name: payments
    file: payments.csv
    schema:
      fields: {number: bigint, payer: bigint, amount: "decimal(10,2)", due: date}
transforms:
  - {name: gather, nest: {into: users, from: payments, by: payer, as: payments, mode: array}}
sinks:
  - {name: out, file: out.jsonl}
