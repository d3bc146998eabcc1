# yaml-language-server: $schema=../../../target/cannery/pipeline.schema.json
description: Paid orders, with their totals.
params:
  input: {default: orders.csv, help: The orders to read}
  output: {default: out/orders.jsonl, help: Where the result goes}
sources:
  - name: orders
    file: ${input}
    schema:
      fields:
        id: bigint not null
        card: string
        status: string
        price: decimal(10,2)
        quantity: int
      primary_key: [id]
transforms:
  - name: paid
    filter: record.status == 'paid'
  - name: total
    set:
      total: record.price * record.quantity
    drop: [status]
sinks:
  - name: out
    file: ${output}
tests:
  - name: only paid orders get a total
    given:
      orders:
        - {id: 1, status: paid, price: 19.99, quantity: 3}
        - {id: 2, status: open, price: 5.00, quantity: 1}
    expect:
      out:
        - {id: 1, total: 59.97}
