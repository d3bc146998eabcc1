package dev.cannery.codegen.internal.tools.seatunnel;

/** Something that stops a plugin, or the whole file, from being carried over. */
final class Unsupported extends RuntimeException {
    private static final long serialVersionUID = 1;

    final int line;
    final String reason;

    Unsupported(int line, String reason) {
        super(reason);
        this.line = line;
        this.reason = reason;
    }
}
