# tags: scaling, unordered
description: Each payment, with its payer's name and address.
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
  - {name: addressed, lookup: {into: payments, from: users, by: payer, fields: [user_name, email]}}
sinks:
  - {name: out, file: out.csv}
