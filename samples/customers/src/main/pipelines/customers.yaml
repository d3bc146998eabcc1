description: Active customers, with a tier.
params:
  input: {default: customers.csv, help: "A CSV file, a folder or a glob"}
  min_spend: {type: int, default: 1000, help: Where the premium tier starts}
sources:
  - name: customers
    file: ${input}
    schema:
      fields:
        customer_id: bigint not null
        name: string
        status: string
        spend: decimal(12,2)
        deleted_at: timestamp
      primary_key: [customer_id]
transforms:
  - name: active-only
    filter: record.status == 'active' && record.deleted_at == null
  - name: tidy
    rename: {customer_id: id}
    drop: [status, deleted_at]
    set:
      tier: "record.spend > params.min_spend ? 'premium' : 'standard'"
sinks:
  - name: out
    file: {path: "-", format: jsonl}
