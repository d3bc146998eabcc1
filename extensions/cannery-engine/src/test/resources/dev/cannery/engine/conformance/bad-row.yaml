description: One bad row stops the job, and nothing is published.
params: {in: in, out: out}
sources:
  - name: orders
    file: {path: "${in}/orders.csv", skip_footer: 1}
    schema:
      fields: {id: bigint not null, customer: int, total: "decimal(12,2)", status: string, note: string}
      primary_key: [id]
    on_error: skip
transforms:
  - {name: divide, set: {share: 1 / (record.id - 20001)}}
sinks:
  - {name: all, file: "${out}/orders.csv"}
