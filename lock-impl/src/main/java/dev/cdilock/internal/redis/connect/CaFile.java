package dev.cdilock.internal.redis.connect;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.util.Arrays;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocketFactory;
import javax.net.ssl.TrustManagerFactory;

/** Trusts the certificates in a PEM file, and no others. The file is read for each connection, so that it can be replaced. */
final class CaFile extends SSLSocketFactory {
    private final Path file;
    private byte[] content;
    private SSLSocketFactory factory;

    /** Throws an {@link IllegalArgumentException} if the file is of no use. */
    CaFile(Path file) {
        this.file = file;
        try {
            content = Files.readAllBytes(file);
            factory = trusting(content);
        } catch (IOException | GeneralSecurityException e) {
            throw new IllegalArgumentException(complaint(e), e);
        }
    }

    private synchronized SSLSocketFactory current() throws IOException {
        try {
            byte[] latest = Files.readAllBytes(file);
            if (!Arrays.equals(latest, content)) {
                factory = trusting(latest);
                content = latest;
            }
            return factory;
        } catch (IOException | GeneralSecurityException e) {
            throw new IOException(complaint(e), e);
        }
    }

    private String complaint(Exception cause) {
        return "cdilock.redis.ca-file must be a PEM file of certificates, and " + file + " is not: " + cause;
    }

    private static SSLSocketFactory trusting(byte[] pem) throws IOException, GeneralSecurityException {
        KeyStore anchors = KeyStore.getInstance(KeyStore.getDefaultType());
        anchors.load(null, null);
        for (Certificate each :
                CertificateFactory.getInstance("X.509").generateCertificates(new ByteArrayInputStream(pem))) {
            anchors.setCertificateEntry("ca-" + anchors.size(), each);
        }
        if (anchors.size() == 0) {
            throw new CertificateException("it has none");
        }
        TrustManagerFactory managers = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        managers.init(anchors);
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(null, managers.getTrustManagers(), null);
        return context.getSocketFactory();
    }

    @Override
    public synchronized String[] getDefaultCipherSuites() {
        return factory.getDefaultCipherSuites();
    }

    @Override
    public synchronized String[] getSupportedCipherSuites() {
        return factory.getSupportedCipherSuites();
    }

    @Override
    public Socket createSocket(Socket plain, String host, int port, boolean autoClose) throws IOException {
        return current().createSocket(plain, host, port, autoClose);
    }

    @Override
    public Socket createSocket(String host, int port) throws IOException {
        return current().createSocket(host, port);
    }

    @Override
    public Socket createSocket(InetAddress host, int port) throws IOException {
        return current().createSocket(host, port);
    }

    @Override
    public Socket createSocket(String host, int port, InetAddress localHost, int localPort) throws IOException {
        return current().createSocket(host, port, localHost, localPort);
    }

    @Override
    public Socket createSocket(InetAddress host, int port, InetAddress localHost, int localPort) throws IOException {
        return current().createSocket(host, port, localHost, localPort);
    }
}
