package dev.cannery.codegen.internal.emit.tree;

/** Keeps every method below 8,000 bytecodes, beyond which HotSpot never compiles one. */
final class Outliner {
    private static final int LARGEST_WHOLE = 6_000;

    /** A branch has two blocks and a condition, and with them must still fit one method. */
    private static final int LARGEST_BLOCK = 2_000;

    private Outliner() {}

    static boolean isNeeded(Lines lines) {
        return lines.weight() > LARGEST_WHOLE;
    }

    /** The same statements, with runs of them moved to other methods until the rest is small. */
    static Lines fit(Lines lines) {
        if (lines.weight() <= LARGEST_BLOCK) {
            return lines;
        }
        Lines fitted = new Lines();
        for (Line line : lines.all()) {
            fitted.add(fit(line));
        }
        while (fitted.weight() > LARGEST_BLOCK) {
            Lines calls = group(fitted);
            if (calls.weight() >= fitted.weight()) {
                break;
            }
            fitted = calls;
        }
        return fitted;
    }

    private static Lines group(Lines lines) {
        Lines calls = new Lines();
        Lines run = new Lines();
        for (Line line : lines.all()) {
            if (!run.isEmpty() && run.weight() + Lines.of(line).weight() > 2 * LARGEST_BLOCK) {
                calls.add(new Line.Outlined(run));
                run = new Lines();
            }
            run.add(line);
        }
        calls.add(new Line.Outlined(run));
        return calls;
    }

    private static Line fit(Line line) {
        if (line instanceof Line.Branch branch) {
            return new Line.Branch(branch.condition(), fit(branch.then()), fit(branch.otherwise()));
        } else if (line instanceof Line.Loop loop) {
            return new Line.Loop(loop.head(), loop.endless(), fit(loop.body()));
        } else if (line instanceof Line.Labeled labeled) {
            return new Line.Labeled(labeled.label(), fit(labeled.body()));
        } else if (line instanceof Line.Guard guard) {
            return new Line.Guard(fit(guard.body()), guard.caught(), guard.handler());
        }
        return line;
    }
}
