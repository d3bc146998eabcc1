# tags: unordered
description: Each user, with the title of one of nine levels.
sources:
  - {name: users, file: users.csv, schema: {fields: USER_COLUMNS}}
  - {name: levels, file: levels.csv, schema: {fields: {level: int, title: string}}}
transforms:
  - {name: titled, lookup: {into: users, from: levels, by: level, fields: [title]}}
sinks:
  - {name: out, file: out.csv}
