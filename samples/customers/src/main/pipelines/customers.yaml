# yaml-language-server: $schema=../../../target/cannery/pipeline.schema.json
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
tests:
  - name: the premium tier starts above min_spend
    params: {min_spend: 100}
    given:
      customers:
        - {customer_id: 1, status: active, spend: 100.01}
        - {customer_id: 2, status: active, spend: 100.00}
        - {customer_id: 3, status: closed, spend: 500.00}
    expect:
      out:
        - {id: 1, tier: premium}
        - {id: 2, tier: standard}
