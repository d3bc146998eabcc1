package dev.cannery.benchmark;

/** An expression or a script that computes one value from a row of the {@link Sample}. A script names it {@code result}. */
public enum Formula {
    CONDITION(
            false,
            "a condition on three columns",
            "record.status == 1 && record.level >= 3 && record.email.endsWith('7@example.com')"),
    ARITHMETIC(
            false,
            "arithmetic and a choice",
            "record.level > 4 ? record.score * 1.2 + double(record.logins) / 10.0 : record.score - double(record.level)"),
    TEXT(
            false,
            "text, cut and joined",
            "record.email.substring(0, record.email.indexOf('@')).upperAscii() + ':' + record.name"),
    BRANCHES(true, "branches and arithmetic", """
            let points = record.score / 10 + record.level * 5;
            if (record.status !== 1) points /= 2;
            else if (record.logins > 1000) points += Math.min(record.logins / 100, 25);
            return {result: Math.round(points)};
            """),
    WORDS(true, "splitting, mapping and a template", """
            const initials = record.name.split(' ').map(word => word[0].toUpperCase()).join('');
            return {result: `${initials}-${record.level}`};
            """);

    final boolean isScript;
    final String description;
    final String source;

    Formula(boolean isScript, String description, String source) {
        this.isScript = isScript;
        this.description = description;
        this.source = source;
    }
}
