package dev.cannery.internal.value.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cannery.api.data.BadRowException;
import dev.cannery.api.data.Buffer;
import dev.cannery.api.data.Column;
import dev.cannery.api.data.Kind;
import dev.cannery.api.data.Schema;
import dev.cannery.api.data.Type;
import dev.cannery.api.run.SourceOutputs;
import java.util.HashSet;
import java.util.Set;

/** Reports JSON records that could not be read, without the values of sensitive columns. */
public final class JsonRejects {
    private static final String HIDDEN = "***";

    private final SourceOutputs outputs;
    private final Set<String> sensitive = new HashSet<>();

    public JsonRejects(Schema schema, SourceOutputs outputs) {
        this.outputs = outputs;
        gather(Type.struct(schema.columns()));
    }

    private void gather(Type type) {
        if (type.kind() == Kind.ARRAY || type.kind() == Kind.MAP) {
            gather(type.kind() == Kind.ARRAY ? type.element() : type.value());
        } else if (type.kind() == Kind.STRUCT) {
            for (Column field : type.fields()) {
                if (field.sensitive()) {
                    sensitive.add(Column.foldName(field.name()));
                }
                gather(field.type());
            }
        }
    }

    public void report(String origin, BadRowException cause, byte[] bytes, int from, int to) {
        if (sensitive.isEmpty()) {
            outputs.reject(origin, cause, new String(bytes, from, to - from, UTF_8));
        } else {
            // A fault of no one column may quote any part of the record.
            outputs.reject(
                    origin, cause.field() == null ? new BadRowException(cause.reason()) : cause, hide(bytes, from, to));
        }
    }

    /** Where the text is not an object, nothing says which part is sensitive, so all of it is hidden. */
    private String hide(byte[] bytes, int from, int to) {
        try {
            JsonNode record = JsonNode.parse(bytes, from, to);
            Buffer out = new Buffer(to - from);
            int copied = hide(record, record.from, out);
            out.append(bytes, copied, record.to - copied);
            return record.isObject() ? out.toString() : HIDDEN;
        } catch (BadRowException e) {
            return HIDDEN;
        }
    }

    /** Hides keys at any depth, since a change's rows lie inside its message. Returns how far the text is copied. */
    private int hide(JsonNode node, int copied, Buffer out) {
        for (JsonNode child : node.children()) {
            if (sensitive.contains(Column.foldName(child.key()))) {
                out.append(child.bytes, copied, child.from - copied);
                JsonStrings.write(HIDDEN, out);
                copied = child.to;
            } else {
                copied = hide(child, copied, out);
            }
        }
        return copied;
    }
}
