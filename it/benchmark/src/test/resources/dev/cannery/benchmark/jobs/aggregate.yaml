description: Totals of 81 groups, from 29 columns.
sources:
  - {name: users, file: users.csv, schema: {fields: USER_COLUMNS}}
transforms:
  - name: segments
    aggregate:
      by: [updated_by, gender, level]
      fields: {members: count(), held: sum(record.balance), newest: max(record.created_time)}
    sort: [updated_by, gender, level]
sinks:
  - {name: out, file: out.csv}
