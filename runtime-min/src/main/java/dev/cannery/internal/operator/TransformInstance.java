package dev.cannery.internal.operator;

import dev.cannery.api.data.BadRowException;
import dev.cannery.api.data.Envelope;
import dev.cannery.api.data.Row;
import dev.cannery.api.run.Transform;
import dev.cannery.internal.store.pack.RowPacker;
import dev.cannery.internal.store.spill.Entry;
import java.util.ArrayList;
import java.util.List;

/** One copy of a transform's runtime, with the cells in which it sees its inputs. */
final class TransformInstance {
    final LargestGroup group;

    private final OperatorEnvironment environment;
    private final Row[] inputs;
    private final RowPacker[] packers;
    private final List<List<String>> keys = new ArrayList<>();
    private final TransformHost host;
    private final Transform transform;
    private final Envelope blank = new Envelope();
    private Refusals refusals = (input, cause) -> {
        throw cause;
    };
    private long accepted;

    /** Takes the bad row that is now in an input's cells. */
    interface Refusals {
        void reject(int input, BadRowException cause);
    }

    TransformInstance(OperatorEnvironment environment, List<Row> inputs, TransformHost host, Transform transform) {
        this.group = environment.heap.newGroup(environment.context);
        this.environment = environment;
        this.inputs = inputs.toArray(new Row[0]);
        this.packers = new RowPacker[inputs.size()];
        this.host = host;
        this.transform = transform;
        for (int i = 0; i < packers.length; i++) {
            packers[i] = environment.packer(inputs.get(i));
            keys.add(environment.key(i));
        }
    }

    Transform transform() {
        return transform;
    }

    Row input(int input) {
        return inputs[input];
    }

    List<Row> outputs() {
        return host.rows();
    }

    void connect(int output, Runnable next) {
        host.connect(output, next);
    }

    void onBadRow(Refusals newRefusals) {
        refusals = newRefusals;
    }

    /** Puts the row of an {@link OperatorInput}'s entry into its input's cells, and says which input that is. */
    int load(Entry entry) {
        int input = OperatorInput.input(entry);
        load(input, entry);
        return input;
    }

    void load(int input, Entry entry) {
        packers[input].unpack(entry.array(), OperatorInput.row(entry));
    }

    /** Hands the runtime the row in an input's cells, and says whether it was a good one. */
    boolean process(int input) throws Exception {
        try {
            transform.process(inputs[input]);
        } catch (BadRowException e) {
            reject(input, e);
            return false;
        } catch (OutOfMemoryError e) {
            throw environment.heap.release(e);
        }
        accept(input);
        return true;
    }

    /** Counts the row in an input's cells as a member of the current group. */
    void addToGroup(int input) {
        group.add(inputs[input], keys.get(input));
    }

    /** Counts a row that the runtime has dealt with. */
    void accept(int input) {
        accepted += input == 0 ? 1 : 0;
    }

    void reject(int input, BadRowException cause) {
        host.discard();
        refusals.reject(input, cause);
    }

    void endOfKey() throws Exception {
        try {
            transform.endOfKey();
        } catch (BadRowException e) {
            reject(0, e);
        } catch (OutOfMemoryError e) {
            throw environment.heap.release(e);
        }
    }

    void clear(int input) {
        inputs[input].clear();
        inputs[input].envelope().copyFrom(blank);
    }

    void clear() {
        for (int i = 0; i < inputs.length; i++) {
            clear(i);
        }
    }

    /** Stops the run if the runtime is {@code row_preserving} and has not emitted once for each good row. */
    void checkCount() {
        host.expectEmitted(accepted);
    }

    void endOfInput() throws Exception {
        clear();
        try {
            transform.endOfInput();
        } catch (BadRowException e) {
            reject(0, e);
        }
        checkCount();
    }
}
