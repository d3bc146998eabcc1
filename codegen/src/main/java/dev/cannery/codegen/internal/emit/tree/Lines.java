package dev.cannery.codegen.internal.emit.tree;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** A run of statements. It leaves out those that cannot be reached, which Java would refuse. */
final class Lines {
    /** The bytecodes of a call, a jump or a handler, at most. */
    private static final int OVERHEAD = 16;

    private final List<Line> all = new ArrayList<>();
    private final Set<String> jumps = new LinkedHashSet<>();
    private boolean completes = true;
    private int weight;

    static Lines of(Line line) {
        Lines lines = new Lines();
        lines.add(line);
        return lines;
    }

    void add(Line line) {
        if (!completes) {
            return;
        }
        all.add(line);
        if (line instanceof Line.Plain plain) {
            weight += Syntax.weight(plain.code());
            completes = !plain.throwing();
        } else if (line instanceof Line.Declaration declaration) {
            weight += OVERHEAD + Syntax.weight(declaration.value());
        } else if (line instanceof Line.Branch branch) {
            weight += Syntax.weight(branch.condition());
            enclose(branch.then());
            enclose(branch.otherwise());
            completes = branch.then().completes || branch.otherwise().completes;
        } else if (line instanceof Line.Loop loop) {
            weight += Syntax.weight(loop.head());
            enclose(loop.body());
            completes = !loop.endless();
        } else if (line instanceof Line.Labeled labeled) {
            enclose(labeled.body());
            completes = jumps.remove(labeled.label()) || labeled.body().completes;
        } else if (line instanceof Line.Jump jump) {
            weight += OVERHEAD;
            jumps.add(jump.label());
            completes = false;
        } else if (line instanceof Line.Guard guard) {
            weight += OVERHEAD + Syntax.weight(guard.handler().code());
            enclose(guard.body());
            completes = guard.body().completes || !guard.handler().throwing();
        } else if (line instanceof Line.Outlined outlined) {
            weight += OVERHEAD * (1 + outlined.body().jumps.size());
            jumps.addAll(outlined.body().jumps);
        }
    }

    void addAll(Lines lines) {
        lines.all.forEach(this::add);
    }

    private void enclose(Lines body) {
        weight += body.weight;
        jumps.addAll(body.jumps);
    }

    List<Line> all() {
        return all;
    }

    boolean isEmpty() {
        return all.isEmpty();
    }

    /** Whether Java lets a statement follow. */
    boolean completes() {
        return completes;
    }

    /** The labels outside to which it jumps. */
    Set<String> jumps() {
        return jumps;
    }

    /** An estimate of its bytecodes, which errs on the high side. */
    int weight() {
        return weight;
    }
}
