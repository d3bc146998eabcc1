description: No case, but what makes the Parquet case's input.
params: {in: in}
sources:
  - name: orders
    file: {path: "${in}/orders.csv", skip_footer: 1}
    schema:
      fields: {id: bigint not null, customer: int, total: "decimal(12,2)", status: string, note: string}
    on_error: skip
transforms:
  - name: nested
    js:
      fields: {about: "struct<customer: int, notes: array<string>>"}
      script: "record.about = {customer: record.customer, notes: [record.note, record.status]}; return record;"
  - {name: thirds, route: {first: record.id % 3 == 1, second: record.id % 3 == 2}}
sinks:
  - {name: a, input: thirds.first, file: "${in}/parquet/a.parquet"}
  - {name: b, input: thirds.second, file: "${in}/parquet/b.parquet"}
  - {name: c, input: thirds, file: "${in}/parquet/c.parquet"}
