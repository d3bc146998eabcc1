import org.apache.spark.sql.SparkSession;

/** Runs its arguments as statements. */
public final class Sql {
    public static void main(String[] statements) {
        SparkSession spark = SparkSession.builder().getOrCreate();
        for (String statement : statements) {
            spark.sql(statement);
        }
        spark.stop();
    }
}
