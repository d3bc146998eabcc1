package dev.cannery.api.data;

/**
 * A column of a table, or a field of a struct. In an options record it stands for a column of the node's input, and
 * the build checks that it exists.
 *
 * @param sensitive whether its values must stay out of messages and rejects
 */
public record Column(String name, Type type, boolean sensitive) {
    public Column(String name, Type type) {
        this(name, type, false);
    }

    public Column withName(String newName) {
        return new Column(newName, type, sensitive);
    }

    public Column withType(Type newType) {
        return new Column(name, newType, sensitive);
    }

    /** The column as a struct type spells it; a name that is not a plain word stands in backticks. */
    @Override
    public String toString() {
        boolean plain = !name.isEmpty();
        for (int i = 0; i < name.length(); i++) {
            plain &= Character.isLetterOrDigit(name.charAt(i)) || name.charAt(i) == '_';
        }
        return (plain ? name : "`" + name.replace("`", "``") + "`") + ": " + type;
    }
}
