SET autoinstall_known_extensions = false;

CREATE MACRO read_users(file) AS TABLE
  FROM read_csv(file, auto_detect = false, header = true, quote = '"', escape = '"', columns = USER_COLUMNS);
CREATE MACRO read_payments(file) AS TABLE
  FROM read_csv(file, auto_detect = false, header = true,
                columns = {number: 'bigint', payer: 'bigint', amount: 'decimal(10,2)', due: 'date'});

-- For inputs: a number below a limit, or one of some choices, that depends only on a row's number and a name.
CREATE MACRO draw(n, name, below) AS (hash(n || name) % below::ubigint)::bigint;
CREATE MACRO pick(n, name, choices) AS choices[1 + draw(n, name, len(choices))];
