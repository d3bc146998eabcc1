package dev.cannery.cdc.internal.mysql;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.shyiko.mysql.binlog.BinaryLogClient;
import com.github.shyiko.mysql.binlog.network.SSLMode;
import com.github.shyiko.mysql.binlog.network.SSLSocketFactory;
import dev.cannery.cdc.internal.log.ServerAddress;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.Socket;
import java.net.SocketException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import javax.net.ssl.KeyManager;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.TrustManager;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509TrustManager;
import org.jspecify.annotations.Nullable;

/** Encrypts the log's connection, with the checks and the certificates that the URL gives either JDBC driver. */
final class BinlogTls implements SSLSocketFactory {
    private final Map<String, String> parameters = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final String host;
    private final SSLMode mode;

    private BinlogTls(ServerAddress address) {
        host = address.host();
        parameters.putAll(address.parameters());
        boolean verifies =
                isOn("verifyServerCertificate") || (isOn("useSsl") && parameters.containsKey("serverSslCert"));
        this.mode = switch (parameters
                .getOrDefault("sslMode", "")
                .toLowerCase(Locale.ROOT)
                .replace('_', '-')) {
            case "verify-full", "verify-identity" -> SSLMode.VERIFY_IDENTITY;
            case "verify-ca" -> SSLMode.VERIFY_CA;
            default -> verifies ? SSLMode.VERIFY_CA : SSLMode.REQUIRED;
        };
    }

    static void require(BinaryLogClient client, ServerAddress address) {
        BinlogTls tls = new BinlogTls(address);
        client.setSSLMode(tls.mode);
        client.setSslSocketFactory(tls);
    }

    private boolean isOn(String name) {
        return Boolean.parseBoolean(parameters.get(name));
    }

    @Override
    public SSLSocket createSocket(Socket plain) throws SocketException {
        try {
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(keys(), mode == SSLMode.REQUIRED ? new TrustManager[] {new AnyServer()} : trusted(), null);
            return (SSLSocket) context.getSocketFactory().createSocket(plain, host, plain.getPort(), true);
        } catch (IOException | GeneralSecurityException e) {
            throw new SocketException("cannot set up TLS: " + e);
        }
    }

    private KeyManager @Nullable [] keys() throws GeneralSecurityException, IOException {
        Optional<String> file = either("keyStore", "clientCertificateKeyStoreUrl");
        if (file.isEmpty()) {
            return null;
        }
        Optional<String> password = either("keyStorePassword", "clientCertificateKeyStorePassword");
        KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
        keys.init(store(file.get(), password), password.orElse("").toCharArray());
        return keys.getKeyManagers();
    }

    /** With no certificates of its own, Java's. */
    private TrustManager[] trusted() throws GeneralSecurityException, IOException {
        KeyStore store = null;
        String pem = parameters.get("serverSslCert");
        Optional<String> file = either("trustStore", "trustCertificateKeyStoreUrl");
        if (pem != null) {
            store = KeyStore.getInstance(KeyStore.getDefaultType());
            store.load(null, null);
            byte[] text = pem.startsWith("-----") ? pem.getBytes(UTF_8) : Files.readAllBytes(path(pem));
            for (Certificate certificate :
                    CertificateFactory.getInstance("X.509").generateCertificates(new ByteArrayInputStream(text))) {
                store.setCertificateEntry(Integer.toString(store.size()), certificate);
            }
        } else if (file.isPresent()) {
            store = store(file.get(), either("trustStorePassword", "trustCertificateKeyStorePassword"));
        }
        TrustManagerFactory trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        trust.init(store);
        return trust.getTrustManagers();
    }

    /** A setting under MariaDB's name or MySQL's. */
    private Optional<String> either(String mariaDb, String mySql) {
        return Optional.ofNullable(parameters.getOrDefault(mariaDb, parameters.get(mySql)));
    }

    private static KeyStore store(String file, Optional<String> password) throws GeneralSecurityException, IOException {
        return KeyStore.getInstance(
                path(file).toFile(), password.map(String::toCharArray).orElse(null));
    }

    private static Path path(String file) {
        return Path.of(file.replaceFirst("^file:(//)?", ""));
    }

    /** For a URL that asks for encryption alone. */
    private static final class AnyServer implements X509TrustManager {
        @Override
        public void checkClientTrusted(X509Certificate[] chain, String type) {}

        @Override
        public void checkServerTrusted(X509Certificate[] chain, String type) {}

        @Override
        public X509Certificate[] getAcceptedIssuers() {
            return new X509Certificate[0];
        }
    }
}
