description: Bad rows are judged by their sum over all workers, and only the rejects are published.
params: {in: in, out: out}
sources:
  - name: orders
    file: {path: "${in}/orders.csv", skip_footer: 1}
    schema:
      fields: {id: bigint not null, customer: int, total: "decimal(12,2)", status: string, note: string}
      primary_key: [id]
    on_error: reject
    max_errors: 0.01%
sinks:
  - {name: all, file: "${out}/orders.csv"}
  - {name: bad, input: orders.rejects, file: "${out}/rejects.csv"}
