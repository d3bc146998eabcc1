description: One shop's orders. The build benchmark makes fifty of these, each with its own number for NN.
params:
  input: shop-NN/orders.csv
  large: {type: int, default: 1NN}
sources:
  - name: orders
    file: ${input}
    on_error: reject
    schema:
      fields:
        order_id: bigint not null
        customer_id: bigint
        email: string
        country: char(2)
        status: string
        sku: varchar(32)
        price: decimal(10,2)
        quantity: int
        discount: decimal(4,2)
        weight: double
        gift: boolean
        placed: timestamp
        shipped: date
        coupon_NN: string
        tags: array<string>
      primary_key: [order_id]
transforms:
  - name: sound
    on_error: skip
    validate:
      positive: record.quantity > 0 && record.price >= 0
      address: record.email.matches('^[^@]+@[^@]+$')
  - name: paid
    filter: record.status in ['paid', 'shipped'] && !record.tags.exists(tag, tag == 'test-NN')
  - name: priced
    rename: {order_id: id}
    set:
      total: record.price * record.quantity - coalesce(record.discount, decimal('0'))
      size: "record.total > params.large ? 'large' : 'small'"
      voucher: coalesce(record.coupon_NN, '').trim().upperAscii()
    drop: [coupon_NN]
  - name: scripted
    js: |
      record.domain = (record.email ?? '').split('@').pop().toLowerCase();
      record.heavy = record.weight * record.quantity > NN;
      delete record.email;
      return record;
  - name: report
    sql: >-
      SELECT id, UPPER(country) AS country, total, domain, voucher,
             CASE WHEN gift OR heavy THEN 'parcel' ELSE 'letter' END AS post
      FROM orders WHERE sku NOT LIKE 'XNN%'
  - name: countries
    aggregate: {by: [country, post], fields: {orders: count(), revenue: sum(record.total)}}
sinks:
  - {name: rows, input: report, file: out/NN/orders.jsonl}
  - {name: totals, input: countries, file: out/NN/countries.csv}
  - {name: bad, input: orders.rejects, file: out/NN/rejects.csv}
