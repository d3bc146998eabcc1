# yaml-language-server: $schema=../../../target/cannery/pipeline.schema.json
description: The long words of each note, and the line that each came from.
sources:
  - name: notes
    file: notes.csv
    schema:
      fields: {id: int, text: string}
transforms:
  - name: long-words
    words: text
    filter: size(record.word) > 5
    metadata: {from: origin}
sinks:
  - name: out
    file: {path: "-", format: jsonl}
