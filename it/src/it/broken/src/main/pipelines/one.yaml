sources:
  - name: t
    file: in.csv
    schema: {fields: {status: string}}
transforms:
  - name: f
    filter: record.stauts == "a"
sinks:
  - name: out
    file: out.csv
