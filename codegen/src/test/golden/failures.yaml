description: "One try for a node, which knows the column at fault; and a rejected row as it entered."
sources:
  - name: orders
    file: orders.csv
    schema:
      fields: {id: bigint not null, customer: string, status: string, price: "decimal(8,2)", quantity: int, placed: timestamp}
transforms:
  - name: totals
    on_error: reject
    rename: {id: number}
    set:
      total: record.price * record.quantity
      next: record.number + 1
      each: record.number / record.quantity
sinks:
  - {name: out, input: totals, file: out.csv}
  - {name: bad, input: totals.rejects, file: bad.jsonl}
