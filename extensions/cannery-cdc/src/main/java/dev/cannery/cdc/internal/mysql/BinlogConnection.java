package dev.cannery.cdc.internal.mysql;

import com.github.shyiko.mysql.binlog.BinaryLogClient;
import com.github.shyiko.mysql.binlog.event.Event;
import com.github.shyiko.mysql.binlog.event.EventHeaderV4;
import com.github.shyiko.mysql.binlog.event.EventType;
import com.github.shyiko.mysql.binlog.event.deserialization.EventDeserializer;
import com.github.shyiko.mysql.binlog.io.ByteArrayInputStream;
import com.github.shyiko.mysql.binlog.network.ServerException;
import dev.cannery.cdc.internal.log.ServerAddress;
import dev.cannery.jdbc.api.Database;
import java.io.EOFException;
import java.io.IOException;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.zip.CRC32;
import javax.net.ssl.SSLHandshakeException;
import org.jspecify.annotations.Nullable;

/**
 * Pulls the events of the binary log, as a replica does. The library logs in and reads packets on a thread of its own.
 * Its decoding is left out, since it passes dates through a calendar, and fails on a type that it does not know.
 */
final class BinlogConnection implements AutoCloseable {
    private static final int QUEUED_EVENTS = 1024;
    private static final int QUEUED_BYTES = 16 << 20;
    private static final int HEARTBEAT_MILLIS = 1000;
    private static final int SILENCE_MILLIS = 60_000;
    private static final int CHECKSUM = 4;

    /** With less, MariaDB replaces the events that begin a transaction. */
    private static final int KNOWS_GTIDS = 4;

    /** The library tells stderr of every connection. A logger keeps its level only while someone holds it. */
    private static final Logger LIBRARY_LOG = Logger.getLogger("com.github.shyiko.mysql.binlog");

    private final BlockingQueue<BinlogEvent> events = new ArrayBlockingQueue<>(QUEUED_EVENTS);
    private final Semaphore room = new Semaphore(QUEUED_BYTES);
    private final Socket socket = new Socket();
    private final Thread thread;
    private volatile @Nullable Exception failure;
    private volatile boolean ended;
    private boolean hasChecksums;

    /** @param encrypted whether the JDBC connection is */
    BinlogConnection(ServerAddress address, Database database, boolean encrypted, long serverId, BinlogPoint from) {
        LIBRARY_LOG.setLevel(Level.OFF);
        BinaryLogClient client = new BinaryLogClient(
                address.host(),
                Integer.parseInt(address.port()),
                database.username().orElse(address.parameters().getOrDefault("user", "")),
                database.password().orElse(address.parameters().getOrDefault("password", "")));
        client.setServerId(serverId);
        client.setBinlogFilename(from.file());
        client.setBinlogPosition(from.position());
        client.setMariaDbSlaveCapability(KNOWS_GTIDS);
        client.setKeepAlive(false);
        client.setHeartbeatInterval(HEARTBEAT_MILLIS);
        client.setConnectTimeout(SILENCE_MILLIS);
        client.setNetWriteTimeout(TimeUnit.DAYS.toSeconds(1)); // Nothing is read while a sink is slow.
        client.setSocketFactory(() -> {
            socket.setSoTimeout(SILENCE_MILLIS);
            return socket;
        });
        client.setEventDeserializer(new Undecoded());
        client.registerLifecycleListener(new BinaryLogClient.AbstractLifecycleListener() {
            @Override
            public void onCommunicationFailure(BinaryLogClient unused, Exception cause) {
                failure = cause;
            }

            /** The library would go on with the next event. */
            @Override
            public void onEventDeserializationFailure(BinaryLogClient unused, Exception cause) {
                failure = cause;
                close();
            }
        });
        if (encrypted) {
            BinlogTls.require(client, address);
        }
        thread = new Thread(() -> listen(client), "cannery-binlog");
        thread.setDaemon(true);
        thread.start();
    }

    private void listen(BinaryLogClient client) {
        try {
            client.connect();
        } catch (IOException | RuntimeException e) {
            failure = e;
        } finally {
            ended = true;
        }
    }

    /** The next event, or null if none has come. */
    @Nullable
    BinlogEvent take(boolean wait) throws SQLException, InterruptedException {
        boolean hadEnded = ended;
        BinlogEvent event = wait ? events.poll(5, TimeUnit.MILLISECONDS) : events.poll();
        if (event != null) {
            room.release(weight(event));
        } else if (hadEnded && failure instanceof ServerException refusal) {
            throw new SQLException(refusal.getMessage(), refusal.getSqlState(), refusal.getErrorCode(), refusal);
        } else if (hadEnded && failure instanceof SSLHandshakeException untrusted) {
            throw new SQLException("the log's connection cannot be encrypted: " + untrusted.getMessage(), untrusted);
        } else if (hadEnded) {
            throw new SQLException(
                    "the log's connection has ended" + (failure == null ? "" : ": " + failure), "08006", failure);
        }
        return event;
    }

    private static int weight(BinlogEvent event) {
        return Math.min(event.bytes().length, QUEUED_BYTES);
    }

    @Override
    public void close() {
        try {
            socket.close();
        } catch (IOException e) {
            // It is gone either way.
        }
        thread.interrupt();
    }

    /** Queues each event as its bytes, and gives the library an empty one. */
    private final class Undecoded extends EventDeserializer {
        @Override
        public Event nextEvent(ByteArrayInputStream in) throws IOException {
            byte[] header = in.read(BinlogEvent.HEADER);
            byte[] bytes = Arrays.copyOf(
                    header,
                    ByteBuffer.wrap(header).order(ByteOrder.LITTLE_ENDIAN).getInt(9));
            in.fill(bytes, header.length, bytes.length - header.length);
            BinlogEvent event = new BinlogEvent(withoutChecksum(bytes));
            try {
                room.acquire(weight(event));
                if (failure == null) {
                    events.put(event);
                }
            } catch (InterruptedException e) {
                throw new EOFException();
            }
            EventHeaderV4 empty = new EventHeaderV4();
            empty.setEventType(EventType.UNKNOWN);
            return new Event(empty, null);
        }

        /** A file's first event says whether its others have one. The rotation that leads to the file comes before that. */
        private byte[] withoutChecksum(byte[] bytes) {
            int type = new BinlogEvent(bytes).type();
            int end = bytes.length - CHECKSUM;
            if (type == BinlogEvent.FORMAT_DESCRIPTION) {
                hasChecksums = bytes[end - 1] == 1;
            } else if (type == BinlogEvent.ROTATE) {
                CRC32 sum = new CRC32();
                sum.update(bytes, 0, end);
                hasChecksums = (int) sum.getValue()
                        == ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).getInt(end);
            }
            return hasChecksums ? Arrays.copyOf(bytes, end) : bytes;
        }
    }
}
