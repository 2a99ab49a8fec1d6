package dev.cdilock.lab.topology;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cdilock.testkit.RedisServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;

/** A self-signed certificate for 127.0.0.1, as a key store for Java and as PEM files for Redis. */
record Certificate(Path store, Path certificate, Path key) {
    static final String PASSWORD = "changeit";

    static Certificate make(Path folder) throws IOException, GeneralSecurityException {
        Path store = folder.resolve("redis.p12");
        List<String> keytool = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString(), "-keystore", store.toString()));
        keytool.addAll(List.of("-genkeypair", "-alias", "redis", "-keyalg", "EC", "-storepass", PASSWORD));
        keytool.addAll(List.of("-dname", "CN=redis", "-ext", "san=ip:127.0.0.1", "-validity", "2"));
        Process process = new ProcessBuilder(keytool).redirectErrorStream(true).start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.onExit().join().exitValue()).as(output).isZero();

        KeyStore keys = KeyStore.getInstance(store.toFile(), PASSWORD.toCharArray());
        return new Certificate(
                store,
                pem(
                        folder.resolve("redis.crt"),
                        "CERTIFICATE",
                        keys.getCertificate("redis").getEncoded()),
                pem(
                        folder.resolve("redis.key"),
                        "PRIVATE KEY",
                        keys.getKey("redis", PASSWORD.toCharArray()).getEncoded()));
    }

    /** Opens a TLS port on a running server, and returns it. */
    int secure(RedisServer server) {
        int port = RedisServer.freePort();
        server.command("CONFIG", "SET", "tls-cert-file", certificate.toString());
        server.command("CONFIG", "SET", "tls-key-file", key.toString());
        server.command("CONFIG", "SET", "tls-auth-clients", "no");
        server.command("CONFIG", "SET", "tls-port", String.valueOf(port));
        return port;
    }

    private static Path pem(Path file, String kind, byte[] content) throws IOException {
        String body = Base64.getMimeEncoder().encodeToString(content);
        return Files.writeString(file, "-----BEGIN " + kind + "-----\n" + body + "\n-----END " + kind + "-----\n");
    }
}
