package dev.cannery.codegen.internal.tools.seatunnel;

import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;

/** Tells which environment variables take the place of a job's settings for S3 and HDFS. */
final class StoreSettings {
    private static final Pattern USUAL_PROVIDER = Pattern.compile(
            ".*\\.(Simple|Temporary|InstanceProfile|IAMInstance|EnvironmentVariable|Container|Default)\\w*");

    private final PipelineBuilder job;

    /** A run has one environment, so all of a job's plugins must agree. */
    private final Map<String, String> environment = new HashMap<>();

    StoreSettings(PipelineBuilder job) {
        this.job = job;
    }

    void s3(Conf options) {
        credential(options, "AWS_ACCESS_KEY_ID", "access_key", "fs.s3a.access.key");
        credential(options, "AWS_SECRET_ACCESS_KEY", "secret_key", "access_secret", "fs.s3a.secret.key");
        credential(options, "AWS_SESSION_TOKEN", "fs.s3a.session.token");
        options.take("fs.s3a.endpoint.region").ifPresent(region -> setting(region, "AWS_REGION", region.text()));
        String scheme = options.flag("fs.s3a.connection.ssl.enabled", true) ? "https://" : "http://";
        options.take("fs.s3a.endpoint").ifPresent(endpoint -> endpoint(endpoint, scheme));
        options.take("fs.s3a.path.style.access");
        options.take("fs.s3a.aws.credentials.provider")
                .filter(provider -> !USUAL_PROVIDER.matcher(provider.text()).matches())
                .ifPresent(provider -> job.lose(provider.line, provider.text() + " has no counterpart"));
        options.take("hadoop_s3_properties").ifPresent(this::s3);
    }

    private void endpoint(Conf endpoint, String scheme) {
        String server = endpoint.text().replaceFirst("[^/]*@", "");
        if (server.matches(".*\\bs3([.-][a-z]{2}-[a-z]+-\\d)?\\.amazonaws\\.com/?")) {
            require(endpoint, "AWS_ENDPOINT_URL_S3", "", "Amazon's own endpoint needs no setting");
        } else {
            setting(endpoint, "AWS_ENDPOINT_URL_S3", server.contains("://") ? server : scheme + server);
        }
    }

    void hdfs(Conf options) {
        options.take("hdfs_site_path")
                .ifPresent(site -> setting(site, "HADOOP_CONF_DIR", site.text().replaceFirst("/?[^/]*$", "")));
        options.take("remote_user").ifPresent(user -> setting(user, "HADOOP_USER_NAME", user.text()));
        options.take("kerberos_principal", "kerberos_keytab_path")
                .ifPresent(login -> job.remark(login.line, "sign in with kinit before the run"));
        options.take("krb5_path")
                .ifPresent(file -> job.remark(file.line, "run with -Djava.security.krb5.conf=" + file.text()));
    }

    private void credential(Conf options, String variable, String... keys) {
        options.take(keys)
                .ifPresent(value -> require(
                        value,
                        variable,
                        value.text(),
                        "this credential is now read from the environment variable " + variable));
    }

    private void setting(Conf written, String variable, String value) {
        require(written, variable, value, "set the environment variable " + variable + " to " + value);
    }

    private void require(Conf written, String variable, String value, String advice) {
        String earlier = environment.putIfAbsent(variable, value);
        if (earlier == null) {
            job.remark(written.line, advice);
        } else if (!earlier.equals(value)) {
            job.lose(written.line, "a run has one " + variable + ", and an earlier plugin needs another");
        }
    }
}
