description: "Literals are folded by the build, and params are worked out once."
params: {days: {type: int, default: 7}, region: eu}
sources:
  - name: orders
    file: orders.csv
    schema:
      fields: {id: bigint not null, customer: string, status: string, price: "decimal(8,2)", quantity: int, placed: timestamp}
transforms:
  - {name: recent, filter: "record.placed > dateadd(now(), -params.days) && record.quantity < 12 * 12"}
  - {name: tagged, set: {tag: "params.region.upperAscii() + '-' + record.customer"}}
sinks:
  - {name: out, file: out.csv}
