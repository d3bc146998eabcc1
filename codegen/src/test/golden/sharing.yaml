description: "What a filter has computed serves the nodes after it."
sources:
  - name: orders
    file: orders.csv
    schema:
      fields: {id: bigint not null, customer: string, status: string, price: "decimal(8,2)", quantity: int, placed: timestamp}
transforms:
  - {name: known, filter: "record.customer.trim().lowerAscii() != 'unknown'"}
  - {name: keyed, set: {key: record.customer.trim().lowerAscii()}}
sinks:
  - {name: out, file: out.csv}
