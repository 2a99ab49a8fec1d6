package dev.cdilock.lab.containers.apps.mailbox;

import jakarta.resource.spi.Activation;
import jakarta.resource.spi.ActivationSpec;
import jakarta.resource.spi.ResourceAdapter;

@Activation(messageListeners = Recipient.class)
public class Subscription implements ActivationSpec {
    private ResourceAdapter adapter;

    @Override
    public void validate() {}

    @Override
    public ResourceAdapter getResourceAdapter() {
        return adapter;
    }

    @Override
    public void setResourceAdapter(ResourceAdapter adapter) {
        this.adapter = adapter;
    }
}
