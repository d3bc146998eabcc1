description: Each user, with their payments.
params: {input: users.csv, output: out.jsonl}
sources:
  - name: users
    file: {path: "${input}", format: csv}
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
  - {name: out, file: {path: "${output}", format: jsonl}}
