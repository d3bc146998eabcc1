# yaml-language-server: $schema=../../../target/cannery/pipeline.schema.json
description: Keeps one document for each active user, with their open orders, from two logs of changes.
sources:
  # To follow a database instead, add cannery-cdc and replace both sources with
  #   - {name: shop, cdc: {url: '${env.DB_URL}', username: app, password: '${env.DB_PASSWORD}', tables: [users, orders]}}
  - name: users
    file: {path: users.jsonl, format: debezium_json}
    schema:
      fields:
        id: int not null
        name: string
        active: boolean
      primary_key: [id]
  - name: orders
    file: {path: orders.jsonl, format: debezium_json}
    schema:
      fields:
        order_id: int not null
        user_id: int
        status: string
      primary_key: [order_id]
transforms:
  - name: active-users
    tables: users
    filter: record.active
    drop: [active]
  - name: open-orders
    tables: orders
    filter: record.status == 'open'
    drop: [status]
  - name: embed
    nest: {into: users, from: orders, by: user_id, as: orders}
sinks:
  - name: out
    file: {path: '-', format: debezium_json}
tests:
  - name: an order leaves its user's document when it is shipped
    given:
      users:
        - {id: 1, name: Ada, active: true}
      orders:
        - {order_id: 7, user_id: 1, status: open}
        - {$kind: update_before, order_id: 7, user_id: 1, status: open}
        - {$kind: update_after, order_id: 7, user_id: 1, status: shipped}
    expect:
      out:
        - {id: 1, name: Ada, orders: []}
        - {$kind: update_before, orders: []}
        - {$kind: update_after, orders: [{order_id: 7, user_id: 1}]}
        - {$kind: update_before, orders: [{order_id: 7, user_id: 1}]}
        - {$kind: update_after, orders: []}
