package dev.cannery.internal.operator;

import dev.cannery.api.data.Buffer;
import dev.cannery.api.data.Row;
import dev.cannery.api.data.Schema;
import dev.cannery.api.run.HeldRows;
import dev.cannery.api.run.StateStore;
import dev.cannery.internal.store.pack.RowPacker;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The store of a copy whose keys come in any order. It packs one key's state away, and unpacks the next one's. */
final class SwappingStore implements StateStore {
    private final OperatorEnvironment environment;
    private final List<Row> values = new ArrayList<>();
    private final List<RowPacker> packers = new ArrayList<>();
    private final Buffer packed = new Buffer(64);
    private int lists;
    private State current = new State(0);

    /** What one key has in the store. */
    static final class State {
        private final List<List<byte[]>> lists = new ArrayList<>(0);
        private byte @Nullable [] values;
        private long listBytes;

        private State(int lists) {
            for (int i = 0; i < lists; i++) {
                this.lists.add(new ArrayList<>());
            }
        }

        /** Roughly the memory that it takes. */
        long bytes() {
            return listBytes + (values == null ? 0 : values.length);
        }
    }

    SwappingStore(OperatorEnvironment environment) {
        this.environment = environment;
    }

    @Override
    public Row values(Schema schema) {
        Row row = new Row(schema);
        values.add(row);
        packers.add(environment.packer(row));
        return row;
    }

    @Override
    public HeldRows rows(Row cells) {
        return new ListedRows(lists++, environment.packer(cells));
    }

    State newState() {
        return new State(lists);
    }

    void load(State state) {
        current = state;
        int position = 0;
        for (int i = 0; i < values.size(); i++) {
            if (state.values == null) {
                values.get(i).clear();
            } else {
                position = packers.get(i).unpack(state.values, position);
            }
        }
    }

    void save() {
        packed.setLength(0);
        for (RowPacker packer : packers) {
            packer.pack(packed);
        }
        current.values = Arrays.copyOf(packed.array(), packed.length());
    }

    private final class ListedRows implements HeldRows {
        private static final int ROW_OVERHEAD = 24;

        private final int number;
        private final RowPacker packer;
        private int next = Integer.MAX_VALUE;

        ListedRows(int number, RowPacker packer) {
            this.number = number;
            this.packer = packer;
        }

        private List<byte[]> rows() {
            return current.lists.get(number);
        }

        @Override
        public void add() {
            packed.setLength(0);
            packer.pack(packed);
            rows().add(Arrays.copyOf(packed.array(), packed.length()));
            current.listBytes += packed.length() + ROW_OVERHEAD;
            next = Integer.MAX_VALUE;
        }

        @Override
        public long size() {
            return rows().size();
        }

        @Override
        public void rewind() {
            next = 0;
        }

        @Override
        public boolean next() {
            if (next >= rows().size()) {
                return false;
            }
            packer.unpack(rows().get(next++), 0);
            return true;
        }

        @Override
        public void clear() {
            for (byte[] row : rows()) {
                current.listBytes -= row.length + ROW_OVERHEAD;
            }
            rows().clear();
        }
    }
}
