description: Text, date and decimal functions, a regex and MD5, in SQL.
sources:
  - {name: users, file: users.csv, schema: {fields: USER_COLUMNS}}
transforms:
  - name: tidy
    sql: |
      SELECT id,
             UPPER(user_name) AS label,
             REPLACE(email, 'example.com', 'example.org') AS address,
             SUBSTRING(phone, 1, 4) || ' ' || SUBSTRING(phone, 5, 7) AS dialled,
             REGEXP_REPLACE(last_login_ip, '[0-9]+$', 'x') AS subnet,
             TO_CHAR(updated_time, 'dd.MM.yyyy') AS changed,
             ROUND(balance * 1.07, 2) AS with_interest,
             COALESCE(ext3, ext4, 'plain') AS marker,
             MD5(password) AS fingerprint
      FROM users
      WHERE user_name NOT LIKE '%Rossi'
sinks:
  - {name: out, file: out.csv}
