package dev.cannery.internal.run.resync;

import dev.cannery.api.data.Buffer;
import dev.cannery.api.data.Row;
import dev.cannery.api.run.Sink;
import dev.cannery.internal.file.ForwardingWriter;
import dev.cannery.internal.store.pack.KeyPacker;
import java.util.concurrent.atomic.AtomicLong;
import java.util.zip.CRC32;

/** A digest of a bounded table's rows in any order, by which a run knows whether the table has changed since the last. */
final class TableDigest {
    private final AtomicLong sum = new AtomicLong();

    Sink.Writer watch(Sink.Writer writer, Row row) {
        KeyPacker packer = new KeyPacker(row, row.schema().names());
        Buffer bytes = new Buffer(256);
        CRC32 checksum = new CRC32();
        return new ForwardingWriter(writer) {
            @Override
            public void write() throws Exception {
                super.write();
                bytes.setLength(0);
                packer.pack(bytes);
                checksum.reset();
                checksum.update(bytes.array(), 0, bytes.length());
                sum.addAndGet((checksum.getValue() << Integer.SIZE) + KeyPacker.hash(bytes.array(), 0, bytes.length()));
            }
        };
    }

    String value() {
        return Long.toHexString(sum.get());
    }
}
