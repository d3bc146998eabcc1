package dev.cannery.codegen.internal.emit.tree;

import java.util.function.UnaryOperator;

/**
 * Moves code into methods of its own, for two reasons. No method may reach 8,000 bytecodes, beyond which HotSpot never
 * compiles one; and no {@code try} stands inside another, which is hard to read.
 */
final class Outliner {
    private static final int LARGEST_WHOLE = 6_000;

    /** A branch has two blocks and a condition, and with them must still fit one method. */
    private static final int LARGEST_BLOCK = 2_000;

    private Outliner() {}

    static Lines outline(Lines method) {
        return fitIfLarge(unnest(method, false));
    }

    private static Lines unnest(Lines lines, boolean inTry) {
        Lines flat = new Lines();
        for (Line line : lines.all()) {
            if (line instanceof Line.Guard guard) {
                Line own = new Line.Guard(unnest(guard.body(), true), guard.handler());
                flat.add(inTry ? new Line.Outlined("attempt", fitIfLarge(Lines.of(own))) : own);
            } else {
                flat.add(mapBlocks(line, block -> unnest(block, inTry)));
            }
        }
        return flat;
    }

    private static Lines fitIfLarge(Lines method) {
        return method.weight() > LARGEST_WHOLE ? fit(method) : method;
    }

    /** The same statements, with runs of them moved to other methods until the rest is small. */
    private static Lines fit(Lines lines) {
        if (lines.weight() <= LARGEST_BLOCK) {
            return lines;
        }
        Lines fitted = new Lines();
        for (Line line : lines.all()) {
            fitted.add(mapBlocks(line, Outliner::fit));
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
                calls.add(new Line.Outlined("part", run));
                run = new Lines();
            }
            run.add(line);
        }
        calls.add(new Line.Outlined("part", run));
        return calls;
    }

    private static Line mapBlocks(Line line, UnaryOperator<Lines> change) {
        if (line instanceof Line.Branch branch) {
            return new Line.Branch(branch.condition(), change.apply(branch.then()), change.apply(branch.otherwise()));
        } else if (line instanceof Line.Loop loop) {
            return new Line.Loop(loop.head(), loop.endless(), change.apply(loop.body()));
        } else if (line instanceof Line.Labeled labeled) {
            return new Line.Labeled(labeled.label(), change.apply(labeled.body()));
        } else if (line instanceof Line.Guard guard) {
            return new Line.Guard(change.apply(guard.body()), guard.handler());
        }
        return line;
    }
}
