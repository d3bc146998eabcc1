# yaml-language-server: $schema=../../../target/cannery/pipeline.schema.json
description: One row for each line of an open order, with the email masked. Both scripts compile, so the jar has no engine.
params:
  input: orders.jsonl
sources:
  - name: orders
    file: ${input}
    schema:
      fields:
        id: bigint not null
        status: string
        email: string
        items: "array<struct<sku: string, qty: int, price: decimal(8,2)>>"
transforms:
  - name: mask
    js: |
      if (record.status !== 'open') return null;
      record.email = record.email?.trim().toLowerCase().replace(/^(.).*@/, '$1***@');
      return record;
  - name: lines
    js:
      fields: {amount: "decimal(10,2)"}
      script: |
        const {status, items, ...order} = record;
        return (items ?? [])
          .filter(item => item.qty > 0)
          .map((item, i) => ({...order, line: `${i + 1}:${item.sku.toUpperCase()}`, amount: item.price * item.qty}));
sinks:
  - name: out
    file: {path: "-", format: jsonl}
