description: No case, but what reads the Parquet case's output back, since its pages may end elsewhere on an engine.
params: {in: in, out: out}
sources:
  - name: orders
    file: {path: "${in}", format: parquet}
    schema:
      fields: {id: bigint not null, total: "decimal(12,2)", status: string, about: "struct<customer: int, notes: array<string>>"}
sinks:
  - {name: text, file: {path: "${out}", format: jsonl}}
