description: Several Parquet files with nested columns, sorted into one.
params: {in: in, out: out}
sources:
  - name: lake
    file: "${in}/parquet/*.parquet"
    schema:
      fields: {id: bigint not null, total: "decimal(12,2)", status: string, about: "struct<customer: int, notes: array<string>>"}
transforms:
  - {name: kept, filter: record.status != 'void'}
  - {name: traced, metadata: {at: origin}}
  - {name: sorted, input: kept, sort: [total desc]}
sinks:
  - {name: a, input: traced, file: "${out}/orders.jsonl"}
  - {name: b, input: sorted, file: "${out}/sorted.parquet"}
