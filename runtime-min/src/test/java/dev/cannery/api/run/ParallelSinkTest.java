package dev.cannery.api.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cannery.api.data.BadRowException;
import dev.cannery.api.data.Row;
import dev.cannery.api.data.Schema;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class ParallelSinkTest {
    private final Row row = new Row(Schema.of());
    private final List<String> refused = new ArrayList<>();

    @Test
    void aStagerMayRefuseARowWhileItSettlesButNotOnceItPrepares() throws Exception {
        ParallelSink sink = new Refusing();
        sink.writer(row, (bad, cause) -> refused.add(cause.reason()));

        sink.settle();

        assertThatThrownBy(sink::prepare).hasMessageContaining("refused in prepare()");
        assertThat(refused).containsExactly("in time");
    }

    private static final class Refusing extends ParallelSink {
        @Override
        public Stager stager(Row row, Refusals refusals) {
            return new Stager() {
                @Override
                public void write() {}

                @Override
                public void settle() {
                    refusals.reject(row, new BadRowException("in time"));
                }

                @Override
                public byte[] prepare() {
                    refusals.reject(row, new BadRowException("too late"));
                    return null;
                }
            };
        }

        @Override
        public void commit(List<byte[]> receipts) {}
    }
}
