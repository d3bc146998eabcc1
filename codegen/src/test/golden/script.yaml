description: "JavaScript, compiled."
sources:
  - name: orders
    file: orders.csv
    schema:
      fields: {id: bigint not null, customer: string, status: string, price: "decimal(8,2)", quantity: int, placed: timestamp}
transforms:
  - name: label
    js: |
      if (record.status === 'void') return null;
      return {id: record.id, label: record.quantity > 9 ? 'many' : 'few'};
sinks:
  - {name: out, file: out.csv}
