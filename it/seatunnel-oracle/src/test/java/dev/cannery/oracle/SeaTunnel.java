package dev.cannery.oracle;

import dev.cannery.codegen.internal.java.Javac;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import org.apache.seatunnel.api.table.type.BasicType;
import org.apache.seatunnel.api.table.type.DecimalType;
import org.apache.seatunnel.api.table.type.LocalTimeType;
import org.apache.seatunnel.api.table.type.SeaTunnelDataType;
import org.apache.seatunnel.api.table.type.SeaTunnelRow;
import org.apache.seatunnel.api.table.type.SeaTunnelRowType;
import org.apache.seatunnel.transform.sql.zeta.ZetaSQLEngine;

/** Evaluates an expression on a row with SeaTunnel's own engine. */
public final class SeaTunnel implements BiFunction<String, Object[], Object> {
    /** The row, in Cannery's terms. */
    static final String FIELDS =
            "{s: string, t: string, i: int, n: int, d: 'decimal(8,2)', x: double, a: timestamp, b: timestamp, c: date}";

    static final List<String> NAMES = List.of("s", "t", "i", "n", "d", "x", "a", "b", "c");

    private final SeaTunnelRowType rowType =
            new SeaTunnelRowType(NAMES.toArray(String[]::new), new SeaTunnelDataType<?>[] {
                BasicType.STRING_TYPE,
                BasicType.STRING_TYPE,
                BasicType.INT_TYPE,
                BasicType.INT_TYPE,
                new DecimalType(8, 2),
                BasicType.DOUBLE_TYPE,
                LocalTimeType.LOCAL_DATE_TIME_TYPE,
                LocalTimeType.LOCAL_DATE_TIME_TYPE,
                LocalTimeType.LOCAL_DATE_TYPE
            });
    private final Map<String, ZetaSQLEngine> engines = new HashMap<>();

    /** An instance in a loader of its own, where the JSqlParser inside SeaTunnel's jar comes before ours. */
    @SuppressWarnings("unchecked")
    static BiFunction<String, Object[], Object> isolated() throws Exception {
        List<URL> classpath = new ArrayList<>();
        for (Path entry : Javac.ownClasspath()) {
            classpath.add(
                    entry.getFileName().toString().startsWith("seatunnel-transforms") ? 0 : classpath.size(),
                    entry.toUri().toURL());
        }
        ClassLoader loader = new URLClassLoader(classpath.toArray(URL[]::new), ClassLoader.getPlatformClassLoader());
        return (BiFunction<String, Object[], Object>)
                loader.loadClass(SeaTunnel.class.getName()).getConstructor().newInstance();
    }

    @Override
    public Object apply(String expression, Object[] values) {
        ZetaSQLEngine engine = engines.computeIfAbsent(expression, unused -> {
            ZetaSQLEngine made = new ZetaSQLEngine();
            ClassLoader outer = Thread.currentThread().getContextClassLoader();
            Thread.currentThread()
                    .setContextClassLoader(SeaTunnel.class.getClassLoader()); // It looks for its UDFs there.
            try {
                made.init("dual", "dual", rowType, "SELECT " + expression + " AS v FROM dual");
            } finally {
                Thread.currentThread().setContextClassLoader(outer);
            }
            return made;
        });
        return engine.transformBySQL(new SeaTunnelRow(values), engine.typeMapping(new ArrayList<>()))
                .get(0)
                .getField(0);
    }
}
