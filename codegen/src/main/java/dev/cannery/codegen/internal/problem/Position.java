package dev.cannery.codegen.internal.problem;

/** A character of a file. Lines and columns count from 1, columns in code points. */
public record Position(SourceFile file, int offset) {
    public int line() {
        return 1
                + (int) file.text().chars().limit(offset).filter(c -> c == '\n').count();
    }

    public int column() {
        return 1 + file.text().codePointCount(lineStart(), offset);
    }

    public int lineStart() {
        return file.text().lastIndexOf('\n', offset - 1) + 1;
    }

    public int lineEnd() {
        int end = file.text().indexOf('\n', offset);
        end = end < 0 ? file.text().length() : end;
        return end > offset && file.text().charAt(end - 1) == '\r' ? end - 1 : end;
    }

    @Override
    public String toString() {
        return file.path() + ":" + line() + ":" + column();
    }
}
