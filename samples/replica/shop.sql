CREATE TABLE customers (id bigint PRIMARY KEY, name text NOT NULL, email text UNIQUE);
CREATE TABLE products (sku varchar(12) PRIMARY KEY, title text, price numeric(9,2));
CREATE TABLE orders (
  id bigint PRIMARY KEY,
  customer_id bigint NOT NULL REFERENCES customers ON DELETE CASCADE,
  sku varchar(12) REFERENCES products,
  placed timestamptz NOT NULL DEFAULT now());

INSERT INTO customers VALUES (1, 'Ada', 'ada@example.com'), (2, 'Grace', NULL);
INSERT INTO products VALUES ('TIN-1', 'Sardines', 2.40), ('TIN-2', 'Peaches', 1.95);
INSERT INTO orders VALUES (10, 1, 'TIN-1'), (11, 2, 'TIN-2');
