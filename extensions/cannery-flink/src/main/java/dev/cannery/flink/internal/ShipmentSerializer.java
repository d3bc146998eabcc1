package dev.cannery.flink.internal;

import dev.cannery.engine.internal.Packet;
import java.io.IOException;
import org.apache.flink.api.common.typeutils.SimpleTypeSerializerSnapshot;
import org.apache.flink.api.common.typeutils.TypeSerializerSnapshot;
import org.apache.flink.api.common.typeutils.base.TypeSerializerSingleton;
import org.apache.flink.core.memory.DataInputView;
import org.apache.flink.core.memory.DataOutputView;
import org.apache.flink.types.RowKind;
import org.jspecify.annotations.Nullable;

/** Writes a shipment as its kind, and its packet's length and bytes. */
public final class ShipmentSerializer extends TypeSerializerSingleton<Shipment> {
    private static final long serialVersionUID = 1;

    @Override
    public void serialize(Shipment shipment, DataOutputView out) throws IOException {
        out.writeByte(shipment.kind().toByteValue());
        writeBytes(shipment.packet().bytes(), out);
    }

    @Override
    public Shipment deserialize(DataInputView in) throws IOException {
        return new Shipment(RowKind.fromByteValue(in.readByte()), new Packet(readBytes(in)));
    }

    static void writeBytes(byte[] bytes, DataOutputView out) throws IOException {
        out.writeInt(bytes.length);
        out.write(bytes);
    }

    static byte[] readBytes(DataInputView in) throws IOException {
        byte[] bytes = new byte[in.readInt()];
        in.readFully(bytes);
        return bytes;
    }

    @Override
    public Shipment deserialize(Shipment reuse, DataInputView in) throws IOException {
        return deserialize(in);
    }

    @Override
    public void copy(DataInputView in, DataOutputView out) throws IOException {
        serialize(deserialize(in), out);
    }

    @Override
    public Shipment copy(Shipment shipment) {
        return shipment;
    }

    @Override
    public Shipment copy(Shipment shipment, Shipment reuse) {
        return shipment;
    }

    @Override
    public boolean isImmutableType() {
        return true;
    }

    @Override
    public int getLength() {
        return -1;
    }

    /** There is no empty shipment, and an immutable type needs none to reuse. */
    @Override
    public @Nullable Shipment createInstance() {
        return null;
    }

    @Override
    public TypeSerializerSnapshot<Shipment> snapshotConfiguration() {
        return new Snapshot();
    }

    /** Flink demands it, though no state holds a shipment. */
    public static final class Snapshot extends SimpleTypeSerializerSnapshot<Shipment> {
        public Snapshot() {
            super(ShipmentSerializer::new);
        }
    }
}
