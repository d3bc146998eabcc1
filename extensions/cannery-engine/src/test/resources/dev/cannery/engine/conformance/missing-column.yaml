description: A missing column is found before any row is read.
params: {in: in, out: out}
sources:
  - name: orders
    file: ${in}/orders.csv
    schema: {fields: {id: bigint, customer: int, status: string, discount: int}}
sinks:
  - {name: all, file: "${out}/orders.csv"}
