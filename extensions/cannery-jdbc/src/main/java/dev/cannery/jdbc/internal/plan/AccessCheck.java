package dev.cannery.jdbc.internal.plan;

import dev.cannery.api.plan.Planning;
import dev.cannery.api.run.Setting;
import dev.cannery.jdbc.internal.database.Access;
import dev.cannery.jdbc.internal.database.Dialect;
import java.util.Optional;
import java.util.regex.Pattern;

/** What the build can tell about a database's address. */
public final class AccessCheck {
    private static final Pattern PASSWORD = Pattern.compile("(?i)(password|pwd)=[^&;]|//[^/?@]*:[^/?@]+@");

    private AccessCheck() {}

    /** Reports a URL that is not JDBC's or that spells a password out, and a driver that the project lacks. */
    public static void check(Access access, Planning planning) {
        Setting url = access.url();
        for (Setting.Part part : url.parts()) {
            if (part.from() == Setting.From.TEXT
                    && PASSWORD.matcher(part.text()).find()) {
                planning.error(
                        planning.option("password"),
                        "a password in the URL would end up in the jar",
                        "write password: ${env.DB_PASSWORD}, and take it out of the URL");
            }
        }
        Optional<String> known = planning.resolveNow(url);
        if (known.isPresent() && !known.get().startsWith("jdbc:")) {
            planning.error(
                    url,
                    "a JDBC URL starts with 'jdbc:'",
                    "such as jdbc:postgresql://host/db, jdbc:mysql://host/db or jdbc:sqlite:app.db");
        }
        Dialect.of(known.orElse(url.toString()))
                .driver()
                .ifPresent(driver -> planning.requireDependency(url, driver.className(), driver.artifact()));
    }
}
