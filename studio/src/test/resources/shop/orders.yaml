# The nightly export.
description: Paid orders with their customers, and revenue by country.
params:
  large_from: {type: int, default: 200, help: The total from which an order is reviewed}

sources:
  - name: orders
    file: orders.csv
    schema:
      fields:
        id: bigint not null
        customer_id: int
        status: string
        item: string
        price: decimal(10,2)
        quantity: int
      primary_key: [id]

  - name: customers
    file: customers.csv
    schema:
      fields:
        id: int not null
        name: string
        country: string
      primary_key: [id]

transforms:
  # Only money that has arrived counts.
  - name: paid
    input: orders
    filter: record.status == 'paid'   # not 'pending'
    set:
      total: record.price * record.quantity
    drop: [status, price, quantity]

  - name: with-customer
    input: [paid, customers]
    lookup: {into: orders, from: customers, by: customer_id, fields: [name, country]}

  - name: triage
    route:
      large: record.total >= params.large_from

  - name: by-country
    input: with-customer
    aggregate:
      by: [country]
      fields:
        orders: count()
        revenue: sum(record.total)

sinks:
  - name: review
    input: triage.large
    file: out/review.jsonl

  - name: revenue
    file: out/revenue.csv
