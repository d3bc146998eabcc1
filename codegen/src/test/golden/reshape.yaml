description: "Renames, drops and selects leave no code, only counts."
sources:
  - name: orders
    file: orders.csv
    schema:
      fields: {id: bigint not null, customer: string, status: string, price: "decimal(8,2)", quantity: int, placed: timestamp}
transforms:
  - {name: names, rename: {customer: buyer}, drop: [status]}
  - {name: few, select: [buyer, id]}
sinks:
  - {name: out, file: out.csv}
