description: "On a change stream, an old row that was not sent whole goes around a step."
sources:
  - name: orders
    file: {path: changes.jsonl, format: debezium_json}
    schema:
      fields: {id: int not null, status: string, quantity: int}
      primary_key: [id]
transforms:
  - {name: open, filter: "record.status == 'open'"}
  - {name: dozens, set: {dozens: record.quantity / 12}}
sinks:
  - {name: out, file: {path: out.jsonl, format: debezium_json}}
