description: "A failure that a later operand may absorb is tried in a method of its own."
sources:
  - name: orders
    file: orders.csv
    schema:
      fields: {id: bigint not null, customer: string, status: string, price: "decimal(8,2)", quantity: int, placed: timestamp}
transforms:
  - {name: bulk, filter: "record.id / record.quantity > 10 || record.status == 'bulk'"}
sinks:
  - {name: out, file: out.csv}
