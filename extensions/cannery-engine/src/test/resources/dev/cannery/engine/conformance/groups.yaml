description: Every other transform across rows, and a user's keyed one, each of which depends on the order of its rows.
params: {in: in, out: out}
sources:
  - name: orders
    file: {path: "${in}/orders.csv", skip_footer: 1}
    schema:
      fields: {id: bigint not null, customer: int, total: "decimal(12,2)", status: string, note: string}
      primary_key: [id]
    on_error: skip
transforms:
  - {name: once, dedupe: [customer, status]}
  - name: totals
    input: orders
    aggregate:
      by: [customer]
      fields:
        orders: count()
        total: sum(record.total)
        first: first(record.id)
        ids: collect(record.id)
        states: count_distinct(record.status)
  - {name: ranked, sort: [orders desc]}
  - {name: overall, input: orders, aggregate: {by: [], fields: {last: last(record.id), total: sum(record.total)}}}
  - name: wide
    input: orders
    on_error: reject
    filter: record.id < 3000
    pivot: {by: [customer], key: status, value: id, columns: [open, paid]}
  - {name: ranks, input: orders, ranks: customer}
  - {name: by-note, sort: [status, total desc]}
  - {name: nothing, input: orders, filter: record.id < 0}
  - {name: empty, detect_empty: true}
sinks:
  - {name: a, input: once, file: "${out}/once.csv"}
  - {name: b, input: once.duplicates, file: "${out}/duplicates.csv"}
  - {name: c, input: ranked, file: "${out}/totals.jsonl"}
  - {name: d, input: overall, file: "${out}/overall.csv"}
  - {name: e, input: wide, file: "${out}/wide.csv"}
  - {name: f, input: wide.rejects, file: "${out}/wide-rejects.csv"}
  - {name: g, input: by-note, file: "${out}/sorted.csv"}
  - {name: h, input: empty, file: "${out}/empty.jsonl"}
