# tags: scaling
description: 29 columns of CSV; filter, drop, rename and compute.
sources:
  - {name: users, file: users.csv, schema: {fields: USER_COLUMNS}}
transforms:
  - {name: current, filter: record.status == 1 && record.is_deleted == 0}
  - {name: public, drop: [password], rename: {user_code: code, user_name: name}}
  - {name: ranked, set: {tier: "record.balance > 1000 ? 'premium' : 'standard'"}}
sinks:
  - {name: out, file: out.csv}
