description: "Operators are given only the columns that are read after them."
sources:
  - name: orders
    file: orders.csv
    schema:
      fields: {id: bigint not null, customer: string, status: string, price: "decimal(8,2)", quantity: int, placed: timestamp}
  - name: customers
    file: customers.jsonl
    schema:
      fields: {name: string, city: string, notes: string}
transforms:
  - {name: located, input: [orders, customers], lookup: {into: orders, from: customers, by: {customer: name}, fields: [city]}}
  - {name: cities, aggregate: {by: [city], fields: {revenue: sum(record.price * record.quantity)}}}
  - {name: ranked, sort: [revenue desc]}
sinks:
  - {name: out, file: out.csv}
