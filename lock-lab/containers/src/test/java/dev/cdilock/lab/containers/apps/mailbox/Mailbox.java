package dev.cdilock.lab.containers.apps.mailbox;

import jakarta.resource.spi.ActivationSpec;
import jakarta.resource.spi.BootstrapContext;
import jakarta.resource.spi.Connector;
import jakarta.resource.spi.ResourceAdapter;
import jakarta.resource.spi.endpoint.MessageEndpoint;
import jakarta.resource.spi.endpoint.MessageEndpointFactory;
import java.util.concurrent.FutureTask;
import javax.transaction.xa.XAResource;

/** The least resource adapter that can call one message-driven bean. */
@Connector
public class Mailbox implements ResourceAdapter {
    private static volatile MessageEndpointFactory endpoints;

    /** Delivers on a thread that belongs to no application, as a broker's client does, and waits for the end. */
    public static String deliver(String id, boolean declined) throws Exception {
        FutureTask<String> delivery = new FutureTask<>(() -> {
            MessageEndpoint endpoint = endpoints.createEndpoint(null);
            try {
                ((Recipient) endpoint).receive(id, declined);
                return "acknowledged";
            } finally {
                endpoint.release();
            }
        });
        new Thread(null, delivery, "mailbox", 0, false).start();
        return delivery.get();
    }

    @Override
    public void endpointActivation(MessageEndpointFactory factory, ActivationSpec subscription) {
        endpoints = factory;
    }

    @Override
    public void endpointDeactivation(MessageEndpointFactory factory, ActivationSpec subscription) {}

    @Override
    public void start(BootstrapContext context) {}

    @Override
    public void stop() {}

    @Override
    public XAResource[] getXAResources(ActivationSpec[] subscriptions) {
        return new XAResource[0];
    }
}
