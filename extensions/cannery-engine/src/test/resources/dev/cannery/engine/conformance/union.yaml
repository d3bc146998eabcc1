description: A union of sources, whose rows come in written order, and a fork that joins again.
params: {in: in, out: out}
sources:
  - name: customers
    file: ${in}/customers.json
    schema: {fields: {id: int not null, name: string, country: string}, primary_key: [id]}
    table: people
  - name: more
    table: people
    file: ${in}/customers.json
    schema: {fields: {country: string, name: string, id: int not null}}
transforms:
  - {name: fork, route: {even: record.id % 2 == 0}}
  - {name: shout, input: fork.even, set: {name: record.name.upperAscii()}}
sinks:
  - {name: all, input: [fork, shout], file: "${out}/people.csv"}
