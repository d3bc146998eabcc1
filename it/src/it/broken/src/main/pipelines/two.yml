sources:
  - name: t
    file: in.csv
    schema: {fields: {price: decimal(12,2)}}
