description: "A route, a union, and a plugin inside a stage."
sources:
  - name: orders
    file: orders.csv
    schema:
      fields: {id: bigint not null, customer: string, status: string, price: "decimal(8,2)", quantity: int, placed: timestamp}
transforms:
  - {name: size, route: {large: record.quantity >= 100}}
  - name: initials
    input: size.large
    replace: {fields: [customer], pattern: ' ', with: ''}
    set: {status: "'large ' + record.status"}
sinks:
  - {name: out, input: [size, initials], file: out.csv}
