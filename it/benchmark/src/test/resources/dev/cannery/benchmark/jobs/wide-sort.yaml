description: All 29 columns, by a name that many share, and then by time.
sources:
  - {name: users, file: users.csv, schema: {fields: USER_COLUMNS}}
transforms:
  - {name: ordered, sort: [user_name, created_time desc, id]}
sinks:
  - {name: out, file: out.csv}
