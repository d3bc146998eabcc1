description: A user's divisible source, and a user's parallel sink.
params: {in: in, out: out}
sources:
  - {name: years, decades: 1900}
sinks:
  - {name: ordered, file: "${out}/years.csv"}
  - {name: merged, input: years, sorted_lines: "${out}/years.jsonl"}
