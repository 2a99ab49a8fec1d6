package dev.cdilock.lab.topology;

import dev.cdilock.lab.support.Java;
import dev.cdilock.lab.support.Program;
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
        List<String> keytool =
                new ArrayList<>(List.of(Java.HOME.resolve("bin/keytool").toString(), "-keystore", store.toString()));
        keytool.addAll(List.of("-genkeypair", "-alias", "redis", "-keyalg", "EC", "-storepass", PASSWORD));
        keytool.addAll(List.of("-dname", "CN=redis", "-ext", "san=ip:127.0.0.1", "-validity", "2"));
        Program.outputOf(new ProcessBuilder(keytool));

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
