description: As `csv`, computing in JavaScript.
sources:
  - {name: users, file: users.csv, schema: {fields: USER_COLUMNS}}
transforms:
  - {name: current, filter: record.status == 1 && record.is_deleted == 0}
  - {name: public, drop: [password], rename: {user_code: code, user_name: name}}
  - {name: ranked, js: "record.tier = record.balance > 1000 ? 'premium' : 'standard'; return record;"}
sinks:
  - {name: out, file: out.csv}
