package dev.cannery.kafka.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cannery.api.data.BadRowException;
import dev.cannery.api.data.Table;
import dev.cannery.api.run.Output;
import dev.cannery.api.run.RunContext;
import dev.cannery.api.run.SourceOutputs;
import dev.cannery.internal.format.change.ChangeReader;
import dev.cannery.internal.format.change.TableChoice;
import dev.cannery.internal.value.DecimalMark;
import dev.cannery.internal.value.TextRules;
import dev.cannery.internal.value.json.JsonRejects;
import dev.cannery.internal.value.json.JsonRowReader;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.CharsetDecoder;
import java.time.Instant;
import java.util.List;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/** Turns records into rows, for one thread. */
final class RecordDecoder {
    private final RunContext context;
    private final Output output;
    private final JsonRejects rejects;
    private final JsonRowReader rows;
    private final @Nullable ChangeReader changes;
    private final CharsetDecoder utf8 = UTF_8.newDecoder();

    RecordDecoder(RunContext context, KafkaOptions options, Table table, TableChoice choice, SourceOutputs outputs) {
        this.context = context;
        this.output = outputs.table(0);
        this.rejects = new JsonRejects(table.schema(), outputs);
        TextRules rules = new TextRules(List.of(), DecimalMark.LIKELY_POINT, null, null, null, options.formats(), null);
        this.rows = new JsonRowReader(output.row(), rules);
        this.changes = options.dialect()
                .map(dialect -> new ChangeReader(dialect, table, rules, choice, options.wholeOldRows(), outputs))
                .orElse(null);
    }

    /** Takes records of one partition, whose {@code topic/partition} is the place. */
    void read(String place, List<ConsumerRecord<byte[], byte[]>> records) {
        for (ConsumerRecord<byte[], byte[]> record : records) {
            if (record.value() == null) {
                context.count("tombstones skipped", 1);
            } else {
                read(
                        record.value(),
                        place,
                        record.offset(),
                        record.timestamp() < 0 ? null : Instant.ofEpochMilli(record.timestamp()));
            }
        }
        if (changes == null) {
            rows.noteUndeclared(context);
        } else {
            changes.report(context);
        }
    }

    private void read(byte[] value, String place, long offset, @Nullable Instant time) {
        try {
            checkEncoding(value);
            if (changes == null) {
                rows.read(value, 0, value.length);
            }
        } catch (BadRowException e) {
            rejects.report(place + ":" + offset, e, value, 0, value.length);
            return;
        }
        if (changes == null) {
            output.row().envelope().setOrigin(place, offset);
            output.row().envelope().setEventTime(time);
            output.emit();
        } else {
            changes.read(value, 0, value.length, place, offset, time);
        }
    }

    private void checkEncoding(byte[] value) {
        try {
            utf8.decode(ByteBuffer.wrap(value));
        } catch (CharacterCodingException e) {
            throw new BadRowException("expected JSON, but the record's value is not UTF-8");
        }
    }
}
