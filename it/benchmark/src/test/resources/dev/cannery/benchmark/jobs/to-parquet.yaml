description: 29 columns from CSV to Parquet.
sources:
  - {name: users, file: users.csv, schema: {fields: USER_COLUMNS}}
sinks:
  - {name: out, file: out.parquet}
