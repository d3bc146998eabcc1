params:
  input: {help: The words}
sources:
  - name: words
    file: {path: "${input}", format: csv}
    schema: {fields: {word: string not null}}
transforms:
  - name: shout
    java:
      fields: {word: string}
      code: record.word(com.example.App.shout(record.word()));
sinks:
  - name: out
    file: {path: "-", format: jsonl}
