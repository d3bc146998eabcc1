// Thirty scripts of the kinds that pipelines hold: enrich, clean, mask, discard and fan out.
// Each follows a line "//# name", and runs on the table of EverydayScriptsTest.

//# enrich-tier
record.tier = record.total > 1000 ? 'premium' : record.total > 100 ? 'standard' : 'basic';
return record;

//# enrich-totals
let sum = 0;
for (const item of record.items ?? []) {
  sum += item.price * item.qty;
}
record.subtotal = Math.round(sum * 100) / 100;
record.lines = record.items?.length ?? 0;
return record;

//# enrich-region
const regions = {US: 'americas', BR: 'americas', DE: 'emea', FR: 'emea', JP: 'apac'};
return {...record, region: regions[record.country] ?? 'other'};

//# enrich-status-label
switch (record.status) {
  case 'new':
  case 'open':
    record.stage = 'active';
    break;
  case 'closed':
    record.stage = 'done';
    break;
  default:
    record.stage = 'unknown';
}
return record;

//# enrich-email-domain
const [user, domain] = (record.email || '').split('@');
record.user = user;
record.domain = domain ? domain.toLowerCase() : null;
return record;

//# enrich-calendar
const created = new Date(record.created);
record.year = created.getUTCFullYear();
record.month = String(created.getUTCMonth() + 1).padStart(2, '0');
record.weekend = [0, 6].includes(created.getUTCDay());
return record;

//# enrich-largest-line
const amounts = (record.items || []).map(item => item.price * item.qty);
record.largest = amounts.length ? Math.max(...amounts) : null;
record.units = (record.items || []).reduce((sum, item) => sum + item.qty, 0);
return record;

//# enrich-price-text
record.price_text = new Intl.NumberFormat('en-US', {style: 'currency', currency: 'USD'}).format(record.total);
return record;

//# clean-email
if (record.email) record.email = record.email.trim().toLowerCase();
return record;

//# clean-name
const capitalize = word => word.charAt(0).toUpperCase() + word.slice(1).toLowerCase();
record.name = (record.name ?? '').split(' ').filter(Boolean).map(capitalize).join(' ');
return record;

//# clean-phone
const digits = (record.phone ?? '').replace(/\D/g, '');
record.phone = digits.length >= 10 ? `+${digits}` : null;
return record;

//# clean-defaults
record.country ??= 'US';
record.status = record.status || 'new';
record.age = record.age < 0 || record.age > 120 ? null : record.age;
return record;

//# clean-every-text
for (const key of Object.keys(record)) {
  if (typeof record[key] === 'string') record[key] = record[key].trim();
}
return record;

//# clean-amount
const amount = parseFloat((record.amount ?? '').replace(',', '.'));
record.amount = Number.isNaN(amount) ? null : Number(amount.toFixed(2));
return record;

//# clean-tags
record.tags = [...new Set((record.tags ?? []).map(tag => tag.toLowerCase()))].sort();
return record;

//# clean-payload
let payload;
try {
  payload = JSON.parse(record.payload);
} catch (e) {
  payload = {};
}
record.source = String(payload?.source ?? 'unknown');
delete record.payload;
return record;

//# mask-card
if (record.card) record.card = '*'.repeat(Math.max(0, record.card.length - 4)) + record.card.slice(-4);
return record;

//# mask-email
const at = record.email?.indexOf('@') ?? -1;
record.email = at > 0 ? `${record.email[0]}***${record.email.substring(at)}` : null;
return record;

//# mask-drop-private
const {card, phone, email, ...rest} = record;
return rest;

//# mask-address
if (record.address) {
  record.address.zip = record.address.zip?.slice(0, 2).padEnd(5, 'x');
  delete record.address.street;
}
return record;

//# mask-hash
function hash(text) {
  let h = 0;
  for (let i = 0; i < text.length; i++) h = (h * 31 + text.charCodeAt(i)) | 0;
  return (h >>> 0).toString(16);
}
record.email = record.email == null ? null : hash(record.email);
return record;

//# discard-inactive
if (record.status !== 'open' || record.total <= 0) return null;
return record;

//# discard-test-accounts
const blocked = ['example.com', 'test.invalid'];
if (blocked.some(domain => record.email?.endsWith('@' + domain))) return null;
return record;

//# discard-bad-email
if (!/^[^@\s]+@[^@\s]+\.[a-z]{2,}$/i.test(record.email ?? '')) throw new Error(`bad email in order ${record.id}`);
return record;

//# discard-below-minimum
if (record.total < params.minimum || !record.items?.every(item => item.qty > 0)) return null;
return {id: record.id, customer: record.name, total: record.total};

//# fan-out-items
return (record.items ?? []).map((item, i) => ({order: record.id, line: i + 1, sku: item.sku, amount: item.price * item.qty}));

//# fan-out-tags
const {tags, items, ...order} = record;
return (tags ?? []).map(tag => ({...order, tag}));

//# fan-out-contacts
const rows = [];
if (record.email) rows.push({id: record.id, channel: 'email', target: record.email});
if (record.phone) rows.push({id: record.id, channel: 'sms', target: record.phone});
return rows;

//# fan-out-attributes
return Object.entries(record.attributes ?? {}).map(([key, value]) => ({id: record.id, key, value}));

//# fan-out-units
return (record.items ?? []).flatMap(item =>
  Array.from({length: item.qty}, (_, unit) => ({id: record.id, sku: item.sku, unit})));
