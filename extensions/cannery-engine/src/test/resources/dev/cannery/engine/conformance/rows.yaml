description: Per-row nodes of every sort over one large file, with bad rows at the source and on the way.
params: {in: in, out: out}
sources:
  - name: orders
    file: {path: "${in}/orders.csv", skip_footer: 1}
    schema:
      fields: {id: bigint not null, customer: int, total: "decimal(12,2)", status: string, note: string}
      primary_key: [id]
    on_error: reject
transforms:
  - name: priced
    on_error: reject
    filter: record.status != 'void'
    set: {share: 1000 / (record.id % 997)}
    metadata: {at: origin}
  - name: compiled
    js: "record.label = record.status.toUpperCase() + '#' + record.id; return record;"
  - name: by-status
    route: {open: record.status == 'open', rare: record.id % 500 == 1}
  - name: interpreted
    input: by-status.rare
    js: {script: "record.initial = record.label[0]; return record;", compile: false}
  - {name: words, words: note}
sinks:
  - {name: closed, input: by-status, file: "${out}/closed.csv"}
  - {name: open, input: by-status.open, file: "${out}/open.json"}
  - {name: said, input: words, file: "${out}/words.jsonl.gz"}
  - {name: unread, input: orders.rejects, file: "${out}/unread.csv"}
  - {name: unpriced, input: priced.rejects, file: "${out}/unpriced.jsonl"}
