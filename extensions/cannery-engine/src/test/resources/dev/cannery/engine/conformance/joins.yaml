description: A lookup and a nest, whose rows keep their order and their lineage.
params: {in: in, out: out}
sources:
  - name: orders
    file: {path: "${in}/orders.csv", skip_footer: 1}
    schema:
      fields: {id: bigint not null, customer: int, total: "decimal(12,2)", status: string, note: string}
      primary_key: [id]
    on_error: skip
  - name: customers
    file: ${in}/customers.json
    schema: {fields: {id: int not null, name: string, country: string}, primary_key: [id]}
  - name: countries
    file: ${in}/countries
    schema: {fields: {code: string not null, region: string}, primary_key: [code]}
transforms:
  - {name: placed, lookup: {into: customers, from: countries, by: {country: code}, fields: [region]}}
  - {name: embed, nest: {into: customers, from: orders, by: {id: customer}, as: orders}}
  - {name: traced, metadata: {from: lineage}}
sinks:
  - {name: nested, file: "${out}/customers.jsonl"}
  - {name: orphans, input: embed.unmatched, file: "${out}/orphans.csv"}
