package dev.cannery.engine.internal;

import dev.cannery.api.data.Row;
import dev.cannery.api.run.Sink;
import dev.cannery.internal.file.FileSink;
import dev.cannery.internal.file.TextFormat;
import dev.cannery.internal.file.TextSink;
import dev.cannery.internal.graph.Ports;
import dev.cannery.internal.graph.Vertex;
import dev.cannery.internal.pack.KeyPacker;
import dev.cannery.internal.pack.RowPacker;
import dev.cannery.internal.run.Fragment;
import dev.cannery.internal.text.Buffer;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** Turns all that leaves one task into parcels. */
final class Outbox {
    /** Accounts rank after all rows. */
    private static final long ACCOUNTS_RANK = Integer.MAX_VALUE;

    final Clock clock = new Clock();

    private final Layout layout;
    private final Segment segment;
    private final Consumer<Parcel> out;
    private final Map<Vertex.Write, Optional<TextSink>> texts = new HashMap<>();

    Outbox(Layout layout, Segment segment, Consumer<Parcel> out) {
        this.layout = layout;
        this.segment = segment;
        this.out = out;
    }

    Sink.Writer exit(Fragment fragment, Vertex vertex, int input, Row row) throws Exception {
        int target = layout.segmentOf(vertex);
        // Rows stay together if they are neighbours in the order, and nothing must know where a change ends.
        boolean together = segment.kind().keepsOrder() && !layout.hasChanges();
        TextFormat.Encoder packer = new RowPacker(row)::pack;
        if (vertex instanceof Vertex.Operate operate) {
            Ports.In in = operate.operation().ports().inputs().get(input);
            boolean keyed = layout.segments().get(target).kind() == Segment.Kind.KEYED;
            Parcel.Address address = new Parcel.Address(target, input, in.first(), Parcel.Form.ROWS);
            return new Exit(
                    address, clock, packer, keyed ? new KeyPacker(row, in.key()) : null, together && !keyed, out);
        }
        Vertex.Write write = (Vertex.Write) vertex;
        Optional<TextFormat.Encoder> text = text(fragment, write).map(sink -> sink.encoder(row));
        Parcel.Form form = text.isPresent() ? Parcel.Form.TEXT : Parcel.Form.ROWS;
        Parcel.Address address = new Parcel.Address(target, layout.sinks().indexOf(write), false, form);
        return new Exit(address, clock, text.orElse(packer), null, together, out);
    }

    /** A plain text file is encoded here, in parallel, by a sink that is never opened. */
    private Optional<TextSink> text(Fragment fragment, Vertex.Write write) throws Exception {
        if (write.type() != FileSink.class || write.inputs().get(0).table().changes()) {
            return Optional.empty();
        }
        Optional<TextSink> text = texts.get(write);
        if (text == null) {
            text = ((FileSink) write.sink().make(fragment.context(write.node()))).text();
            texts.put(write, text);
        }
        return text;
    }

    /** Sends the counts and remarks to the delivery, as surely and as seldom as the rows. */
    void sendAccounts(Fragment fragment, int worker) {
        out.accept(accounts(layout, segment.index(), worker, fragment.takeAccounts()));
    }

    /** Sends them in the place of the row in hand. */
    void sendAccountsInOrder(Fragment fragment) {
        out.accept(accounts(layout, clock, fragment.takeAccounts()));
    }

    static Parcel accounts(Layout layout, int segment, int worker, byte[] accounts) {
        Clock last = new Clock();
        Buffer prefix = last.set(ACCOUNTS_RANK);
        Clock.append(prefix, segment);
        Clock.append(prefix, worker);
        return accounts(layout, last, accounts);
    }

    /** The index of the segment whose task has sent these {@linkplain #sendAccounts accounts}, or else -1. */
    static int accountant(Parcel parcel) {
        return parcel.isAccounts() && Clock.number(parcel, 0) == ACCOUNTS_RANK ? (int) Clock.number(parcel, 1) : -1;
    }

    private static Parcel accounts(Layout layout, Clock clock, byte[] accounts) {
        Parcel.Address address = new Parcel.Address(layout.delivery().index(), 0, false, Parcel.Form.ACCOUNTS);
        Parcel.Wrapper wrapper = new Parcel.Wrapper(address, clock);
        wrapper.begin(null);
        return wrapper.end(accounts, accounts.length);
    }
}
